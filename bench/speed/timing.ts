import { quantile } from '../../src/evaluate/score.js';
import type { Size } from './graphs.js';

/** `--seed` and `--sizes`. */
export interface SpeedOptions {
  seed: number;
  sizes: Size[];
}

/** In milliseconds. */
export async function timeOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Three significant digits, or all of a whole number's. */
export const figure = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

export const medianAndP99 = (times: number[]): string =>
  `${figure(quantile(times, 0.5))} / ${figure(quantile(times, 0.99))} ms`;
