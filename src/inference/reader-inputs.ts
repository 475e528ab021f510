// What the aligner and the checker are shown. A change here needs both trained again.
import type { Evidence } from '../graph/evidence.js';
import type { Statement } from '../graph/extraction.js';
import { contentWords, foldedWords } from '../graph/words.js';
import { Part, type Piece } from './pieces.js';

const NAME_WORDS = 12;
const ALIGNER_WORDS = 32;
const CHECKER_WORDS = 70;
const ALIASES = 6;
const DESCRIPTION_WORDS = 16;
const TYPES_SHOWN = 2;

const BREAK: Piece = [Part.Break, ''];

const firstWords = (text: string, count: number): string => text.trim().split(/\s+/, count).join(' ');

const name = (text: string): string => firstWords(text.replaceAll('_', ' '), NAME_WORDS);

/** `placeOfBirth`, `PLACE_OF_BIRTH` and "place of birth" read alike. */
const wording = (label: string): string => name(label.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).toLowerCase();

const typed = (label: string, type?: string): string => (type ? `${name(label)} : ${wording(type)}` : name(label));

/** For the aligner. The label comes last, so that nothing else depends on its length. */
export const factPieces = (fact: Statement, sentence?: string): Piece[] => [
  [Part.Subject, typed(fact.subject, fact.subjectType)],
  BREAK,
  [Part.Object, typed(fact.object, fact.objectType)],
  BREAK,
  ...(sentence ? marked(sentence, fact, ALIGNER_WORDS) : []),
  [Part.Label, `- ${wording(fact.predicate)}`],
];

/** A qualifier is aligned as a statement about its fact. */
export const aboutFact = ({ subject, predicate, object }: Statement): string =>
  `( ${firstWords(subject, 3)} ${wording(predicate)} ${firstWords(object, 4)}`;

export interface TermText {
  label: string;
  aliases?: string[];
  description?: string;
  /** Labels. */
  domain?: string[];
  range?: string[];
}

const bare = (label: string): string => wording(label.replace(/\s*[([].*[)\]]$/, '')) || label;

/** A predicate or a type as four texts for the encoder: all that is said of it, its label, its domain and its range. */
export const termTexts = ({ label, aliases = [], description, domain = [], range = [] }: TermText): string[] => [
  [label, ...aliases.slice(0, ALIASES)].map(bare).join(' , ') +
    (description ? ` : ${firstWords(description, DESCRIPTION_WORDS)}` : ''),
  bare(label),
  ...[domain, range].map((types) => types.slice(0, TYPES_SHOWN).map(bare).join(' , ')),
];

/** For the checker: the text, then the fact with its qualifiers. */
export const claimPieces = (fact: Statement, { text, context }: Evidence): Piece[] => [
  ...marked(context ? `${context.replace(/[^.]$/, '$&.')} ${text}` : text, fact, CHECKER_WORDS),
  BREAK,
  [Part.Subject, name(fact.subject)],
  [Part.Label, wording(bare(fact.predicate))],
  [Part.Object, name(fact.object)],
  ...(fact.qualifiers ?? []).map(({ predicate, object }): Piece => [
    Part.Plain,
    `, ${wording(predicate)} ${name(object)}`,
  ]),
  BREAK,
];

/** With no sentence, a fact's own words are all that a mapping can be checked against. */
export function ownWords({ subject, predicate, object, qualifiers = [] }: Statement): Evidence {
  const details = qualifiers.map((one) => `, ${wording(one.predicate)} ${name(one.object)}`);
  return { text: `${name(subject)} ${wording(predicate)} ${name(object)}${details.join('')}.` };
}

/** A text with the fact's names marked. A long one keeps the words that are nearest to them. */
function marked(text: string, { subject, object, qualifiers = [] }: Statement, limit: number): Piece[] {
  const words = text.split(/\s+/);
  const folded = words.map(foldedWords);
  const [subjects, objects] = [subject, object].map((label) => placesOf(label, folded));
  const pieces = words.map((word, at): Piece => {
    const isObject = objects.has(at) && !(subjects.has(at) && subjects.size > objects.size);
    return [isObject ? Part.ObjectInSentence : subjects.has(at) ? Part.SubjectInSentence : Part.Sentence, word];
  });
  if (pieces.length <= limit) return pieces;
  const anchors = [subjects, objects, ...qualifiers.map((one) => placesOf(one.object, folded))].flatMap((places) =>
    [...places].slice(0, NAME_WORDS),
  );
  const nearest = pieces
    .map((_, at) => ({ at, distance: Math.min(words.length, ...anchors.map((anchor) => Math.abs(anchor - at))) }))
    .sort((a, b) => a.distance - b.distance);
  const kept = new Set(nearest.slice(0, limit).map(({ at }) => at));
  return pieces.filter((_, at) => kept.has(at));
}

/** The words of a text that spell a name. If it never stands there whole, those that it shares with the name. */
function placesOf(label: string, words: string[][]): Set<number> {
  const wanted = foldedWords(label);
  const flat = words.flatMap((parts, at) => parts.map((text) => ({ text, at })));
  const whole = flat.flatMap((_, from) =>
    wanted.every((word, step) => flat[from + step]?.text === word) ? flat.slice(from, from + wanted.length) : [],
  );
  const telling = contentWords(wanted);
  return new Set((whole.length > 0 ? whole : flat.filter(({ text }) => telling.includes(text))).map(({ at }) => at));
}
