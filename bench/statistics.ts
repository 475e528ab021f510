import { Random } from '../models/dataset/random.js';
import { quantile } from '../src/evaluate/score.js';
import { groupBy } from '../src/runtime/collections.js';

export interface Risked {
  isWrong: boolean;
  risk: number;
}

export interface Decided {
  isWrong: boolean;
  isAccepted: boolean;
}

export interface Interval {
  value: number;
  low: number;
  high: number;
}

const BINS = 10;
const RESAMPLES = 1000;
const SEED = 1;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export const mean = (values: number[]): number => sum(values) / values.length;

export const median = (values: number[]): number => quantile(values, 0.5);

/** The chance that a wrong answer has a higher risk than a right one. A tie counts half. NaN without both kinds. */
export function auroc(judged: Risked[]): number {
  let [wins, wrong, right] = [0, 0, 0];
  for (const [, tied] of [...groupBy(judged, ({ risk }) => risk)].sort(([a], [b]) => a - b)) {
    const tiedWrong = tied.filter(({ isWrong }) => isWrong).length;
    wins += tiedWrong * (right + (tied.length - tiedWrong) / 2);
    wrong += tiedWrong;
    right += tied.length - tiedWrong;
  }
  return wins / (wrong * right);
}

/** From 0 to 100, with "wrong" as the positive class. */
export function f1(judged: Decided[]): number {
  const flagged = judged.filter(({ isAccepted }) => !isAccepted);
  const wrongIn = (some: Decided[]): number => some.filter(({ isWrong }) => isWrong).length;
  return (200 * wrongIn(flagged)) / (flagged.length + wrongIn(judged));
}

/** The expected gap between the risk and the share of wrong answers, over bins of equal width. */
export function calibrationError(judged: Risked[]): number {
  const bins = groupBy(judged, ({ risk }) => Math.min(BINS - 1, Math.floor(risk * BINS)));
  const gaps = [...bins.values()].map((bin) => Math.abs(sum(bin.map(({ isWrong, risk }) => risk - Number(isWrong)))));
  return sum(gaps) / judged.length;
}

/** Without case, accents, punctuation and articles. */
const tokensOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{P}\p{S}]/gu, '')
    .split(/\s+/)
    .filter((token) => !['', 'a', 'an', 'the'].includes(token));

/** MuSiQue's own measure: 100 if the answer is one of the gold spellings, or else 0. */
export const exactMatch = (answer: string, golds: string[]): number =>
  100 * Number(golds.some((gold) => String(tokensOf(gold)) === String(tokensOf(answer))));

/** From 0 to 100, against the gold spelling that suits the answer best. */
export function tokenF1(answer: string, golds: string[]): number {
  const given = tokensOf(answer);
  const scores = golds.map(tokensOf).map((gold) => {
    const unused = [...gold];
    for (const token of given) if (unused.includes(token)) unused.splice(unused.indexOf(token), 1);
    return (200 * (gold.length - unused.length)) / (gold.length + given.length || 1);
  });
  return Math.max(...scores);
}

/** What to resample by: rows can share a question, and CWQ grows several questions from one seed. */
export function questionOf(row: { question: string; qid?: string; seed?: string }): string {
  return row.seed ?? row.qid ?? row.question;
}

/** A measure with its 95% bootstrap interval. A group holds the items of one question, which are not independent. */
export function interval<Item>(groups: Iterable<Item[]>, measure: (items: Item[]) => number): Interval {
  return meanInterval([groups], measure);
}

/** The same for the plain mean of a measure over several sets, each resampled by itself. */
export function meanInterval<Item>(sets: Iterable<Item[]>[], measure: (items: Item[]) => number): Interval {
  const random = new Random(SEED);
  const all = sets.map((groups) => [...groups]);
  const draws = Array.from({ length: RESAMPLES }, () =>
    mean(all.map((groups) => measure(groups.flatMap(() => random.pick(groups))))),
  )
    // A draw from a small set may lack what the measure needs, such as a wrong answer.
    .filter((draw) => !Number.isNaN(draw))
    .sort((a, b) => a - b);
  const drawAt = (share: number): number => draws[Math.round(share * (draws.length - 1))] ?? NaN;
  return { value: mean(all.map((groups) => measure(groups.flat()))), low: drawAt(0.025), high: drawAt(0.975) };
}

/** "0.812 (0.78–0.84)" with 3 digits, and "54.2 (49–60)" with 1. */
export function formatInterval({ value, low, high }: Interval, digits = 3): string {
  if (Number.isNaN(value)) return 'n/a';
  return `${value.toFixed(digits)} (${low.toFixed(digits - 1)}–${high.toFixed(digits - 1)})`;
}
