import { groupBy } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Problems } from '../reader.js';
import type { Column, Key } from './key-column.js';
import { whereIs, type Row } from './place.js';

const WHEN = /^(?:year|date|month|quarter|period|as of)$/;
const BIRTH = /^(?:born(?: on| in)?|dob|birth ?(?:date|day|year)|(?:date|year) of birth)$/;
/** These number the rows of any table, also of one that has a thing for several years. */
const ROW = /^(?:row|record|line|entry|serial|sr|s)\b/;

const differ = (same: number[], values: string[]): boolean => same.some((at) => values[at] !== values[same[0]]);

/** The values that no one thing has two of: the year of its birth, and an id that says what it is of. */
function identifiersOf({ id, type }: Key, columns: Column[]): string[][] {
  const births = columns
    .find(({ name }) => BIRTH.test(name))
    ?.values.map((value) => /\b\d{4}\b/.exec(value)?.[0] ?? '');
  const ids = type && id?.name.startsWith(type) && !ROW.test(type) ? id.values : undefined;
  return [ids, births].filter((values) => values !== undefined);
}

/** Whether rows with one name are namesakes, which get `keys`, or one thing at the several times of the column `when`. */
export function repeatsOf(
  key: Key,
  columns: Column[],
  rows: Row[],
  problems: Problems,
): { keys: Map<number, string>; when?: Column } {
  const { labels, id } = key;
  const keys = new Map<number, string>();
  if (new Set(labels.map((label) => label.toLowerCase())).size === labels.length) return { keys };
  const repeatedBy = (nameOf: (at: number) => string): number[][] =>
    [...groupBy(labels.keys(), nameOf).values()].filter(
      (same) =>
        labels[same[0]] &&
        same.length > 1 &&
        columns.some((column) => column !== key.column && differ(same, column.values)),
    );

  const identifiers = identifiersOf(key, columns);
  for (const same of repeatedBy((at) => labels[at].toLowerCase())) {
    const telling = identifiers.find((values) => same.every((at) => values[at]) && differ(same, values));
    if (telling) for (const at of same) keys.set(at, telling[at]);
  }

  const repeated = repeatedBy((at) => `${labels[at].toLowerCase()}\n${keys.get(at) ?? ''}`);
  const when = columns.find(({ name, values }) => WHEN.test(name) && repeated.every((same) => differ(same, values)));
  if (repeated.length > 0 && when && columns.length > 2) return { keys, when };
  for (const same of repeated) {
    if (id && differ(same, id.values)) {
      for (const at of same) keys.set(at, id.values[at]);
    } else if (columns.length > 2) {
      const cause = `${quoted(labels[same[0]])} is also the name on line ${rows[same[0]].line}, and both were read as one thing`;
      problems.add(
        'AMBIGUOUS_VALUE',
        `${whereIs(rows[same[1]])}: ${cause}. If they are two, add a first column called "id".`,
      );
    }
  }
  return { keys };
}
