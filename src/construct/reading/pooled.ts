import { groupBy } from '../../runtime/collections.js';
import type { Guess } from './reader.js';

/** What a guess counts for where it is not even listed. */
const UNLISTED = -7;

/** The mean odds of each value over several readings of one thing, best first. */
export function pooled<Value>(
  lists: Guess<Value>[][],
  keyOf: (value: Value) => unknown = (value) => value,
): Guess<Value>[] {
  if (lists.length === 1) return lists[0];
  return [...groupBy(lists.flat(), ({ value }) => keyOf(value)).values()]
    .map((same) => ({
      value: same[0].value,
      odds: same.reduce((sum, { odds }) => sum + odds, UNLISTED * (lists.length - same.length)) / lists.length,
    }))
    .sort((a, b) => b.odds - a.odds);
}
