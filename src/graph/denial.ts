import type { Statement } from './extraction.js';
import { hedgesIn, stanceOf } from './hedges.js';
import { IRREGULAR_VERBS } from './irregular-verbs.js';
import { spanOf } from './name-span.js';
import { stemOf } from './stem.js';
import { ARTICLES, AUXILIARIES, foldedWords, identifierWords, isFunctionWord, PREPOSITIONS } from './words.js';

const ASIDE = /,[^,]*,|\([^()]*\)/g;
const FILLER = /^(?:ever|actually|really|yet|still|also|however|certainly|fact|longer|currently|having)$/;
const DENIED_THAT = /\b(?:(?:false|untrue|not true|not the case|den(?:y|ies|ied)) that|neither) (?:the )?$/i;
const RULED_OUT = /\b(?:not|neither|nor) (?:(?:by|in|at|for|of|to) )?(?:the )?$/i;
/** "did not found Acme until 2001" says that she did, and "Acme's rival" or "Acme Labs" is another thing. */
const NARROWED =
  /^(?:['’]s|[ -]\p{Lu})|^[^;]*\b(?:until|till|before|without|alone|only|just|merely|solely|single-handedly|by \w+sel(?:f|ves)|own|but (?:in|on|at|as|for|with))\b/u;

const BASES = new Map(
  [...IRREGULAR_VERBS].flatMap(([base, forms]) => Object.values(forms).map((form) => [form, base] as const)),
);

/** "founder" meets "founded", and "wrote" meets "write". */
const rootsOf = (word: string): string[] =>
  [word, BASES.get(word) ?? word, word.replace(/(?<=...)[eo]r$/, '')].map(stemOf);

const denies = (text: string): boolean => stanceOf(text).some((stance) => stance === 'negative' || stance === 'denied');

const isLinking = (word: string): boolean =>
  AUXILIARIES.has(word) || ARTICLES.has(word) || PREPOSITIONS.has(word) || FILLER.test(word);

/** For a denial that has no words which could stand between the two names. */
export const markedDenied = (predicate: string): string => `${predicate} (denied)`;

/**
 * If a sentence plainly denies this very fact, the relation that it does state. The denial must govern the relation's
 * own word, or one of the two names: one that stands anywhere else may be of something else.
 */
export function deniedRelation(fact: Statement, sentence: string): string | undefined {
  const own = identifierWords(fact.predicate);
  if (!denies(sentence) || denies(own.join(' ')) || stanceOf(sentence).includes('condition')) return undefined;
  const object = spanOf(fact.object, sentence);
  const pronoun = /^(?:he|she|it|they)\b/i.exec(sentence)?.[0];
  const subject = spanOf(fact.subject, sentence) ?? (pronoun ? { start: 0, end: pronoun.length } : undefined);
  if (!subject || !object) return undefined;
  const [first, second] = [subject, object].sort((a, b) => a.start - b.start);
  const [before, between, after] = [
    sentence.slice(0, first.start),
    sentence.slice(first.end, second.start),
    sentence.slice(second.end),
  ];
  if (NARROWED.test(after) || /\bhad $/i.test(before) || after.includes('?')) return undefined;

  const roots = own.filter((word) => !isFunctionWord(word)).flatMap(rootsOf);
  const isOwn = (word: string): boolean => rootsOf(word).some((root) => roots.includes(root));
  const isRelation = (words: string[]): boolean => words.every((word) => isOwn(word) || isLinking(word));

  const outer = DENIED_THAT.exec(before) ?? RULED_OUT.exec(before);
  const isUndone = outer && (denies(before.slice(0, outer.index)) || /\b(?:nobody|no one|few)\b/i.test(before));
  if (outer) {
    const said = between.replace(ASIDE, ' ').replace(/^ nor(?: \p{Lu}\S*)+|^,/u, '');
    return !isUndone && isRelation(foldedWords(said)) ? markedDenied(fact.predicate) : undefined;
  }
  const ruledOut = RULED_OUT.exec(between);
  if (ruledOut) {
    // "founded Acme, not Beta": nothing but the relation and other names may come first.
    const lead = foldedWords(between.slice(0, ruledOut.index).replace(/\p{Lu}\S*|\b(?:and|but|neither)\b/gu, ''));
    if (lead.some(isOwn) && isRelation(lead)) return markedDenied(fact.predicate);
  }

  const clause = between
    .replace(ASIDE, ' ')
    .replace(/^,? (?:who|which)\b|^.*\b(?:and|but)\b/, '')
    .replace(/\s+/g, ' ')
    .trim();
  const [hedge, ...more] = hedgesIn(clause);
  if (!hedge || more.length > 0 || !denies(hedge === 'no' ? 'not' : hedge)) return undefined;
  if (!isRelation(foldedWords(clause.replace(hedge, ' ')))) return undefined;
  // What holds no longer did hold once.
  const isPast = fact.qualifiers?.length || /^(?:was|were|had|former\w*|\w+ed)$/.test(own[0]);
  if (isPast && /\bno longer\b|\bany ?(?:more|longer)\b/.test(clause + after)) return undefined;
  const phrase = clause.replace(/ (?:the|an?)$/, '');
  return first === subject && foldedWords(phrase).some(isOwn) ? phrase : markedDenied(fact.predicate);
}
