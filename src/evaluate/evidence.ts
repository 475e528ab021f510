import { maxBy } from '../runtime/collections.js';
import { areAmong, isRight, type Expected, type Given } from './match.js';

/** No threshold lets an answer through that is more likely wrong than right. */
const HOPELESS = 0.5;

/**
 * The one verdict that speaks for a question when a threshold is chosen, so that a long list does not count as many
 * questions. It is the first wrong one that a rising threshold would let through, or else the one that completes the
 * answer. Undefined where all are right and some are missing.
 */
export function decidingVerdict<Candidate extends Given & { risk: number }>(
  expected: Expected,
  candidates: Candidate[],
): { verdict: Candidate; isRight: boolean } | undefined {
  const likely = candidates.filter(({ risk }) => risk < HOPELESS);
  const rights = areAmong(expected, likely);
  const wrong = maxBy(
    likely.filter((_, at) => !rights[at]),
    ({ risk }) => -risk,
  );
  if (wrong) return { verdict: wrong, isRight: false };
  const last = maxBy(likely, ({ risk }) => risk);
  return last && isRight(expected, likely) ? { verdict: last, isRight: true } : undefined;
}
