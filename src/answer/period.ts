import { literalKind, parseLiteral } from '../graph/literal.js';
import type { Snapshot } from '../graph/snapshot.js';
import { identifierWords, type Word } from '../graph/words.js';
import { lemmasOf } from './english/inflection.js';
import type { Span } from './question.js';

/** A year, a month or a day, written as in ISO 8601. */
export type Period = string;

/** When a statement held, by its qualifiers. */
interface Dates {
  start?: Period;
  end?: Period;
  points: Period[];
}

const MAX_DATE_WORDS = 4;

/** A date with the "in", "on" or "during" before it. */
interface DatePhrase {
  period: Period;
  span: Span;
}

export const periodsIn = (words: Word[]): DatePhrase[] => words.flatMap((_, at) => periodAt(words, at) ?? []);

function periodAt(words: Word[], from: number): DatePhrase | undefined {
  if (!/^(?:in|on|during)$/.test(words[from]?.text)) return undefined;
  for (let to = Math.min(words.length, from + 1 + MAX_DATE_WORDS); to > from + 1; to--) {
    const parts = words.slice(from + 1, to).map(({ raw }) => raw);
    const literal = [' ', '-'].map((separator) => parseLiteral(parts.join(separator))).find(Boolean);
    if (literal && literalKind(literal.datatype) === 'time') return { period: literal.value, span: { from, to } };
  }
  return undefined;
}

export function datesOf(snapshot: Snapshot, triple: number): Dates | undefined {
  let dates: Dates | undefined;
  for (const { predicate, object } of snapshot.detailsOf(triple).qualifiers) {
    if (typeof object === 'string' || literalKind(object.datatype) !== 'time') continue;
    const name = identifierWords(snapshot.labelOf(predicate)).join(' ');
    dates ??= { points: [] };
    if (/\b(?:start|since\b|from\b|beg[ia]n|joined)/.test(name)) dates.start = object.value;
    else if (/\b(?:end(?:ed|s)?|until|till|to|left|expir\w+)\b/.test(name)) dates.end = object.value;
    else dates.points.push(object.value);
  }
  return dates;
}

/** Wholly before: 2019 is not before May 2019. */
export const isBefore = (a: Period, b: Period): boolean => a < b && !b.startsWith(a);

/** Whether a statement held at some time of a period. Undefined when its dates are too coarse or too few to tell. */
export function heldDuring({ start, end, points }: Dates, period: Period): boolean | undefined {
  if ((start && isBefore(period, start)) || (end && isBefore(end, period))) return false;
  if (start || [end, ...points].some((date) => date?.startsWith(period))) return true;
  return end || points.some((point) => period.startsWith(point)) ? undefined : false;
}

const NOW = /^(?:now|currently|current|today|presently|still)$/;

/** "Who works for", "who is employed by" and "employees of", but not "who worked for" or "former employees of". */
export function isAboutThePresent(words: string[]): boolean {
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(NOW)) return true;
  if (has(/^(?:was|were|did|had|been|ever|former|formerly|previous|previously|past|ex|once)$/)) return false;
  const isPastForm = (word: string): boolean =>
    !/(?:s|ing)$/.test(word) && lemmasOf(word, 'verb').some(({ base }) => base !== word);
  return has(/^(?:is|are|do|does)$/) || !words.some(isPastForm);
}
