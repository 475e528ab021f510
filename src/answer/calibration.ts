/** A verdict that the threshold decided, and whether a person found its answer right. */
export interface Marked {
  risk: number;
  isRight: boolean;
}

/** One-sided, at 90%. */
const Z = 1.2816;
/** The checks flag an answer with this risk or more, whatever the threshold. */
const CEILING = 0.499;

/** Wilson's lower bound on a share. */
export function leastShare(right: number, all: number): number {
  if (all === 0) return 0;
  const [share, spread] = [right / all, Z ** 2 / all];
  return (share + spread / 2 - Z * Math.sqrt((share * (1 - share)) / all + spread / (4 * all))) / (1 + spread);
}

/** The highest marked risk at which the answers that would pass are surely right often enough. Undefined if there is none. */
export function thresholdFor(precision: number, marks: Marked[]): number | undefined {
  const sorted = marks.filter(({ risk }) => risk <= CEILING).sort((a, b) => a.risk - b.risk);
  let [right, best]: [number, number?] = [0];
  for (const [at, { risk, isRight }] of sorted.entries()) {
    right += Number(isRight);
    if (isRight && risk !== sorted[at + 1]?.risk && leastShare(right, at + 1) >= precision) best = risk;
  }
  return best;
}
