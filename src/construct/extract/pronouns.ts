import type { Passage, Statement } from '../../graph/extraction.js';
import { leadingName } from '../../graph/proper-names.js';
import { nameKey } from '../../graph/words.js';
import { uniqueBy } from '../../runtime/collections.js';
import { everydayKinds } from '../everyday-kinds.js';

const PERSONAL = /^(?:[Ss]?he|He|[Hh]im|[Hh]er)$/;
const IMPERSONAL = /^[Ii]t$/;

/** Puts a name for "she" or "it" where the facts so far leave one choice. With no facts yet, the passage's lead does. */
export function withoutPronouns(fact: Statement, earlier: Statement[], passage: Passage): Statement {
  const nameFor = (label: string, other: string): string => {
    if (!PERSONAL.test(label) && !IMPERSONAL.test(label)) return label;
    const fitting = earlier.filter(
      ({ subjectType = '' }) => !subjectType || everydayKinds(subjectType).includes('person') === PERSONAL.test(label),
    );
    const lead = earlier.length === 0 ? leadingName(passage.context ?? '') : undefined;
    const choices = uniqueBy([...fitting.map(({ subject }) => subject), ...(lead ? [lead] : [])], nameKey).filter(
      (name) => nameKey(name) !== nameKey(other),
    );
    return choices.length === 1 ? choices[0] : label;
  };
  return { ...fact, subject: nameFor(fact.subject, fact.object), object: nameFor(fact.object, fact.subject) };
}
