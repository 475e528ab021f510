import { isBefore, isWithin, type Interval, type Period } from '../graph/interval.js';
import { literalKind, parseLiteral } from '../graph/literal.js';
import type { Snapshot } from '../graph/snapshot.js';
import { identifierWords, type Word } from '../graph/words.js';
import { upsert } from '../runtime/collections.js';
import { lemmasOf } from './english/inflection.js';
import type { Span } from './question.js';

/** When a statement held, by its qualifiers. */
export interface Dates {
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

export type DateRole = 'start' | 'end' | 'point';

/** What a date that qualifies a statement says of it, by the qualifier's name. */
export function dateRoleOf(label: string): DateRole {
  const name = identifierWords(label).join(' ');
  if (/\b(?:start|since\b|from\b|beg[ia]n|joined)/.test(name)) return 'start';
  return /\b(?:end(?:ed|s)?|until|till|to|left|expir\w+)\b/.test(name) ? 'end' : 'point';
}

export function datesOf(snapshot: Snapshot, triple: number): Dates | undefined {
  let dates: Dates | undefined;
  for (const { predicate, object } of snapshot.detailsOf(triple).qualifiers) {
    if (typeof object === 'string' || literalKind(object.datatype) !== 'time') continue;
    const role = upsert(
      upsert(roles, snapshot, () => new Map<string, DateRole>()),
      predicate,
      () => dateRoleOf(snapshot.labelOf(predicate)),
    );
    dates ??= { points: [] };
    if (role === 'point') dates.points.push(object.value);
    else dates[role] = object.value;
  }
  return dates;
}

const roles = new WeakMap<Snapshot, Map<string, DateRole>>();

/** Nothing says that it had ended before an interval, or began after it. */
export const holdsOn = ({ start, end }: Partial<Dates> = {}, { from, until }: Interval): boolean =>
  !(start && until && start >= until) && !(end && from && isBefore(end, from));

/** Whether a statement held at some time of an interval. Undefined when its dates are too coarse or too few to tell. */
export function heldDuring(dates: Dates, interval: Interval): boolean | undefined {
  const { start, end, points } = dates;
  if (!holdsOn(dates, interval)) return false;
  if (start || [end, ...points].some((date) => date && isWithin(date, interval))) return true;
  return end || points.some((point) => isWithin(point, interval) === undefined) ? undefined : false;
}

export const NOW = /^(?:now|currently|current|today|presently|still)$/;

/** "Who works for", "who is employed by" and "employees of", but not "who worked for" or "former employees of". */
export function isAboutThePresent(words: string[]): boolean {
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(NOW)) return true;
  if (has(/^(?:was|were|did|had|been|ever|former|formerly|previous|previously|past|ex|once)$/)) return false;
  const isPastForm = (word: string): boolean =>
    !/(?:s|ing)$/.test(word) && lemmasOf(word, 'verb').some(({ base }) => base !== word);
  return has(/^(?:is|are|do|does)$/) || !words.some(isPastForm);
}
