import type { Statement } from '../../graph/extraction.js';
import { hedgesIn, stanceOf } from '../../graph/hedges.js';
import { stemOf } from '../../graph/stem.js';
import { AUXILIARIES, contentWords, foldedWords, PREPOSITIONS, wordsOf, type Word } from '../../graph/words.js';
import { spanOf } from '../../graph/name-span.js';

const CONDITION = /\b(?:if|unless|provided that)\b[^,;.]*/i;
/** What follows these is somebody's claim, however many clauses it has. */
const HEARSAY =
  /\b(?:den(?:y|ies|ied)|false|not true|alleg\w+|rumou?r\w*|claim(?:s|ed)?|doubt\w*) that\b|\b(?:whether|allegedly|reportedly)\b/i;
const CLAUSE_END = /[,;:(]|\b(?:but|which|who|while|whereas|although|because)\b/g;
/** "must not, without consent, assign" is one clause. */
const ASIDE = /(?<=\b(?:not|never|must|may|shall|will)),[^,]*,/g;
const MAX_PHRASE_WORDS = 6;

/**
 * The fact with its sentence's denial, plan, duty or doubt. Where the model left that out or changed it, the relation
 * takes the sentence's own words. If they cannot be found for sure, the result is the hedge that was lost.
 */
export function withHedge(fact: Statement, sentence: string): Statement | { lost: string } {
  // A hedge in brackets governs only what stands there with it.
  const isApart = (bracket: string): boolean => ![fact.subject, fact.object].some((name) => spanOf(name, bracket));
  const text = sentence
    .replace(ASIDE, '')
    .replace(/\([^()]{25,}\)/g, (bracket) => (isApart(bracket) && !CONDITION.test(bracket) ? '' : bracket));
  const [subject, object] = [fact.subject, fact.object].map((name) => spanOf(name, text));
  const last = Math.max(subject?.end ?? 0, object?.end ?? 0);
  const own = `${fact.predicate} ${`${fact.subject} ${fact.object}`.toLowerCase()}`;
  const lostIn = (scope: string): string | undefined =>
    hedgesIn(scope).find((hedge) => !stanceOf(own).includes(stanceOf(hedge)[0]));

  const hearsay = HEARSAY.exec(text.slice(0, last))?.[0];
  if (hearsay && hedgesIn(own).length === 0) return { lost: hearsay.toLowerCase().replace(/ that$/, '') };

  const verb = verbOf(fact.predicate, text, object?.start ?? 0);
  const from = verb ? ([...text.slice(0, verb.start).matchAll(CLAUSE_END)].at(-1)?.index ?? 0) : 0;
  const lost = lostIn(text.slice(from, verb ? Math.max(verb.end, Math.min(last, clauseEnd(text, verb))) : last));
  const isInOrder = verb && object && (subject?.end ?? 0) <= verb.start && verb.end <= object.start;
  const predicate = lost
    ? isInOrder && phraseOf(text.slice(Math.max(from, subject?.end ?? 0), object.start))
    : fact.predicate;
  if (!predicate || (lost && !hedgesIn(predicate).includes(lost))) return { lost: lost! };

  const condition = CONDITION.exec(text)?.[0].trim();
  if (!condition || hedgesIn(own).includes(condition.split(' ')[0].toLowerCase())) return { ...fact, predicate };
  // A right or a duty stands with its condition. A plain fact under a condition is no fact.
  if (hedgesIn(predicate).length === 0) return { lost: condition.split(' ')[0].toLowerCase() };
  const qualifiers = fact.qualifiers ?? [];
  const isStated = qualifiers.some((one) => /^(?:condition|if|unless)/i.test(one.predicate));
  return {
    ...fact,
    predicate,
    qualifiers: isStated ? qualifiers : [...qualifiers, { predicate: 'condition', object: condition }],
  };
}

/** The sentence's word for the relation: of several, the nearest to the object. */
function verbOf(predicate: string, text: string, objectAt: number): Word | undefined {
  const hedges = hedgesIn(predicate).flatMap(foldedWords);
  const stems = contentWords(foldedWords(predicate))
    .filter((word) => !hedges.includes(word))
    .map(stemOf);
  const found = wordsOf(text).filter((word) => stems.includes(stemOf(word.text)));
  return found.findLast(({ end }) => end <= objectAt) ?? found[0];
}

function clauseEnd(text: string, verb: Word): number {
  const length = text.slice(verb.end).search(CLAUSE_END);
  return length < 0 ? text.length : verb.end + length;
}

/** The words between a subject and its object, if they are few and hold no other name. */
function phraseOf(between: string): string | undefined {
  const phrase = between.replace(/^[\s,;:]*(?:(?:but|which|who|and)\s)?|\s(?:the|an?|any)\s*$/g, '').trim();
  const words = phrase.split(/\s+/);
  const isPlain = (word: string): boolean => /^[\p{Ll}'’-]+$/u.test(word) && !/^(?:and|or|the)$/.test(word);
  const telling = words.filter((word) => !AUXILIARIES.has(word) && !PREPOSITIONS.has(word));
  return words.every(isPlain) && telling.length <= MAX_PHRASE_WORDS ? words.join(' ') : undefined;
}
