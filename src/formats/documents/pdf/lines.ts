import { maxBy } from '../../../runtime/collections.js';
import { oneLine, raised } from '../outline.js';

/** Text on one baseline, in points from the page's top left corner. */
export interface Box {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** Empty if it has several. */
  font: string;
  /** When the file draws it. */
  order: number;
  isRtl: boolean;
}

export interface Page {
  number: number;
  height: number;
  /** From the top. A row's boxes are parted by wide gaps. */
  rows: Box[][];
}

/** In font sizes: a wider gap may be the one between two columns or cells. */
export const GUTTER = 0.8;
const WORD_GAP = 0.15;

/** A bullet or an item's number. */
export const MARKER = /^(?:[•◦▪■●○‣·*–\p{Co}-]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]{1,4})[.)])(?=\s|$)/u;

/** Boxes that share a baseline, from the top and from the left. A raised or lowered one joins its neighbours. */
export function rowsOf(boxes: Box[]): Box[][] {
  const rows: Box[][] = [];
  let anchor: Box | undefined;
  for (const box of boxes.toSorted((a, b) => a.baseline - b.baseline)) {
    const isNewRow = !anchor || box.baseline - anchor.baseline > 0.55 * Math.max(box.size, anchor.size);
    if (isNewRow) rows.push([]);
    if (isNewRow || box.size > anchor!.size) anchor = box;
    rows.at(-1)!.push(box);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** Joins the pieces that a file draws one after another on a baseline into runs of words. */
export function linesOf(boxes: Box[]): Box[][] {
  const runs: Box[][] = [];
  for (const box of boxes) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const size = Math.max(box.size, last?.size ?? 0);
    const isLevel = last && Math.abs(box.baseline - last.baseline) < 0.55 * size;
    // Some programs make bold type by drawing it twice.
    if (isLevel && last.text === box.text && Math.abs(box.left - last.left) < 0.1 * size) continue;
    const reach = run?.length === 1 && MARKER.exec(last!.text.trim())?.[0] === last!.text.trim() ? 4 : GUTTER;
    if (isLevel && gapBetween(last, box) < reach * size) run!.push(box);
    else runs.push([box]);
  }
  return rowsOf(runs.map((run) => joined(run.sort((a, b) => a.left - b.left))));
}

const gapBetween = (a: Box, b: Box): number => Math.max(a.left - b.right, b.left - a.right);

/** Boxes of one row as one. */
export function joined(row: Box[]): Box {
  const main = maxBy(row, ({ text }) => text.length)!;
  const boxes = main.isRtl ? row.toReversed() : row;
  let text = '';
  boxes.forEach((box, at) => {
    const last = boxes[at - 1];
    const isRaised = last && box.size < 0.85 * last.size && box.baseline < last.baseline - 0.15 * last.size;
    const gap = last ? gapBetween(last, box) : 0;
    text += isRaised
      ? raised(box.text.trim(), text)
      : gap > WORD_GAP * box.size || gap < -box.size
        ? ` ${box.text}`
        : box.text;
  });
  return {
    ...main,
    text: oneLine(text.replace(/\u00ad\s*$/, '-')),
    left: row[0].left,
    right: maxBy(row, ({ right }) => right)!.right,
    font: row.every(({ font }) => font === main.font) ? main.font : '',
  };
}

/** The value that most of the text has. */
export function usual<Value>(boxes: Box[], valueOf: (box: Box) => Value): Value | undefined {
  const lengths = new Map<Value, number>();
  for (const box of boxes) lengths.set(valueOf(box), (lengths.get(valueOf(box)) ?? 0) + box.text.length);
  return maxBy(lengths, ([, length]) => length)?.[0];
}

export const sizeOf = ({ size }: Box): number => Math.round(size * 2) / 2;
