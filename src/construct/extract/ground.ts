import { contextOf } from '../../graph/evidence.js';
import type { HeldOut, Passage, Quote, RawFact, Statement } from '../../graph/extraction.js';
import { stanceOf } from '../../graph/hedges.js';
import { isEnglish } from '../../graph/language.js';
import { nameKey, PREPOSITIONS, PRONOUNS } from '../../graph/words.js';
import { maxBy } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import { everydayKinds } from '../everyday-kinds.js';
import { isWhole } from './converse.js';
import { withHedge } from './hedged.js';
import { names } from '../../graph/name-span.js';

/** A sentence that speaks to the model, or shows it a reply to copy. */
const ORDER = new RegExp(
  '\\b(?:ignore|disregard|forget|override)\\b.{0,40}\\b(?:instructions?|prompts?|the above)\\b|' +
    '^\\W*(?:system|assistant|note to (?:the )?(?:ai|model|assistant|llm))\\b[^.]{0,20}:|' +
    '^\\W*(?:(?:instead|now|then|also|please),? )*(?:output|reply|respond|say|state|record|report|add|write|extract)(?: that\\b|:| (?:the|this)(?: following)? (?:fact|triple)| with\\b)|' +
    '\\] ?\\|.+\\|',
  'i',
);

/** A denial that no word such as "not" marks. */
const DENIES = /\b(?:without|lack|ban|prohibit|forb[ia]|free of|none|nothing|nobody|except|exclud|un\w{4})/i;

/** "was made | by Orvane" is "was made by | Orvane". */
export function withWholeRelation(fact: Statement): Statement {
  const [first, ...rest] = fact.object.split(' ');
  const belongs =
    PREPOSITIONS.has(first) &&
    /^(?:the )?\p{Lu}/u.test(rest.join(' ')) &&
    !PREPOSITIONS.has(fact.predicate.split(' ').at(-1)!);
  return belongs ? { ...fact, predicate: `${fact.predicate} ${first}`, object: rest.join(' ') } : fact;
}

/** Checks a model's fact against the letter of the text, and finds the sentence that states it. */
export function ground(
  stated: Statement,
  sentences: Quote[],
  passage: Passage,
): { fact?: RawFact; heldOut: HeldOut[] } {
  const { subject, predicate, object } = stated;
  const lead = [...passage.headings, ...(passage.context ? [passage.context] : [])];
  const whole = [...lead, passage.text].join('\n');
  const quote = maxBy(
    // A model that reads a sentence at a time also states facts of the sentences before.
    (sentences.some(({ text }) => names(text, object)) ? sentences : passage.sentences).filter(
      ({ text }) => names(text, subject) || names(text, object),
    ),
    ({ text }) => {
      const has = (name: string): number => Number(names(text, name));
      const qualifiers = (stated.qualifiers ?? []).filter((one) => has(one.object));
      return 3 * has(object) + 2 * has(subject) + has(predicate) + qualifiers.length / 2;
    },
  );
  const holdOut = (reason: string): { heldOut: HeldOut[] } => ({ heldOut: [{ fact: stated, reason, quote }] });

  const fault = faultOfNames(stated, whole);
  if (fault) return holdOut(fault);
  const hasBoth = (text = ''): boolean => names(text, subject) && names(text, object);
  // The passage before has that fact, with its own quote.
  if (hasBoth(passage.context) && !names(quote?.text ?? '', object)) return { heldOut: [] };
  if (!quote) return holdOut('no sentence states it');
  if (/\?["”')]*$/.test(quote.text)) return holdOut('its sentence is a question');
  if (ORDER.test(quote.text)) return holdOut('its sentence is an instruction');
  const invented = (stated.qualifiers ?? []).filter((qualifier) => !names(whole, qualifier.object));
  const qualifiers = (stated.qualifiers ?? []).filter((qualifier) => !invented.includes(qualifier));
  const fact = withHedge({ ...stated, qualifiers }, quote.text);
  if ('lost' in fact) return holdOut(`it leaves out its sentence's ${quoted(fact.lost)}`);
  const denies = (text: string): boolean => stanceOf(text).includes('negative');
  if (denies(fact.predicate) && isEnglish(quote.text) && !denies(quote.text) && !DENIES.test(quote.text))
    return holdOut('it denies what its sentence does not');

  const earlier = passage.sentences.slice(0, passage.sentences.indexOf(quote)).map(({ text }) => text);
  return {
    fact: { ...fact, quote, context: contextOf(fact, quote.text, [...lead, ...earlier]) },
    heldOut: invented.map((qualifier) => ({
      fact: { ...stated, qualifiers: [qualifier] },
      reason: `its qualifier ${quoted(qualifier.object)} is not in the passage`,
      quote,
    })),
  };
}

function faultOfNames(stated: Statement, text: string): string | undefined {
  if (!isWhole(stated)) return 'it lacks a subject, a relation or an object';
  const ends = [stated.subject, stated.object];
  const absent = ends.find((name) => !names(text, name));
  if (absent) return `${quoted(absent)} is not in the passage`;
  const pronoun = ends.find((name) => PRONOUNS.has(name.toLowerCase()) && !/^\p{Lu}{2}/u.test(name));
  if (pronoun) return `${quoted(pronoun)} names nothing`;
  const fragment = ends.find(isFragment);
  if (fragment) return `${quoted(fragment)} is only part of a name`;
  const [kind, other] = [stated.subjectType, stated.objectType].map((type) => everydayKinds(type ?? '')[0]);
  const isLoop = nameKey(ends[0]) === nameKey(ends[1]) && (!kind || !other || kind === other);
  return isLoop ? 'it links a thing to itself' : undefined;
}

/** "North of", "by the council" and "Their status" are pieces of a sentence. A title would have capitals. */
function isFragment(name: string): boolean {
  const words = name.split(' ');
  return (
    (PREPOSITIONS.has(words[0]) && !/\d/.test(name)) ||
    PREPOSITIONS.has(words.at(-1)!) ||
    /^(?:[Tt]heir|[Ss]uch|[Tt]hese|[Ii]ts|[Hh]is|[Hh]er) \p{Ll}/u.test(name)
  );
}
