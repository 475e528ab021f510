import { lemmasOf } from '../../src/answer/english/inflection.js';
import { verbShare } from '../../src/answer/english/kinship.js';
import { isFunctionWord, PREPOSITIONS } from '../../src/graph/words.js';
import { entryOf, type Phrases, type PredicateName } from './entry.js';

type Slot = 'n' | 'r' | 'v' | 'b';

const MIRRORED = { n: 'r', r: 'n', v: 'b', b: 'v' } as const;

/**
 * The nouns and verbs that predicates' names are made of, so that the grammar can ask about any predicate.
 * A bare "host" is a noun in a schema, and a verb where the names come from sentences.
 */
export function phrasesOfNames(names: PredicateName[], fromSentences = false): Phrases {
  const { phrases } = entryOf({});
  for (const { label, reversed } of names) {
    const [slot, phrase] = parse(label, fromSentences) ?? [];
    if (slot) phrases[reversed ? MIRRORED[slot] : slot].push(phrase!);
  }
  return phrases;
}

/** Undefined for a name such as "orders item", which makes no sentence. */
function parse(label: string, fromSentences: boolean): [Slot, string] | undefined {
  const [first, ...rest] = label.replace(/^(?:is|are|was|were|has|have|had) (?:an? |the )?/, '').split(' ');
  const words = [first, ...rest].join(' ');
  const last = rest.at(-1) ?? '';
  const verb = lemmasOf(first, 'verb').find(({ base }) => base !== first)?.base;
  const isVerb = verb !== undefined && !first.endsWith('ing') && (!first.endsWith('s') || verbShare(first)! > 0.25);
  if (isFunctionWord(first)) return undefined;
  if (fromSentences && !verb && words === label && verbShare(first)) return ['v', label];
  if (isVerb && rest.length === 0 && words === label) return ['v', verb];
  if (isVerb && rest.length === 1 && last === 'by' && !first.endsWith('s')) return ['b', verb];
  if (PREPOSITIONS.has(last)) {
    if (isVerb && first.endsWith('s')) return ['v', [verb, ...rest].join(' ')];
    return last === 'of' && !isVerb ? ['r', words.slice(0, -' of'.length)] : ['v', `be ${words}`];
  }
  return isVerb || fromSentences ? undefined : ['n', words];
}
