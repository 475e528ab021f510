/** From a version up to, but not including, another. */
export type Span = [from: number, to: number];

export const spanOf = ({ addedIn, removedIn }: { addedIn: number; removedIn: number | null }): Span => [
  addedIn,
  removedIn ?? Infinity,
];

/** The parts of a span that others cover, in order, with those that touch made one. */
export function covered([from, to]: Span, by: Span[]): Span[] {
  const parts: Span[] = [];
  for (const [start, end] of by
    .map(([a, b]): Span => [Math.max(from, a), Math.min(to, b)])
    .sort((a, b) => a[0] - b[0])) {
    const last = parts.at(-1);
    if (start >= end) continue;
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else parts.push([start, end]);
  }
  return parts;
}
