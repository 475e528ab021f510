import { maxBy } from '../../../runtime/collections.js';
import { GUTTER, joined, rowsOf, type Box } from './lines.js';

/** Lines of prose in one column, or a table. */
export type Region = { lines: Box[] } | { table: string[][]; hasMarkedHeader: boolean };

type Span = [left: number, right: number];

/** The stretches of a page's width that boxes cover, parted by gutters. */
function spansOf(boxes: Box[], earlier: Span[] = []): Span[] {
  const gutter = GUTTER * boxes[0].size;
  const spans: Span[] = [];
  for (const [left, right] of [...earlier, ...boxes.map((box): Span => [box.left, box.right])].sort(
    (a, b) => a[0] - b[0],
  )) {
    const last = spans.at(-1);
    if (last && left - last[1] < gutter) last[1] = Math.max(last[1], right);
    else spans.push([left, right]);
  }
  return spans;
}

const nearest = (spans: Span[], { left, right }: Box): number =>
  maxBy(spans.keys(), (at) => Math.min(right, spans[at][1]) - Math.max(left, spans[at][0]))!;

/** A page's text in reading order. Rows that share a gutter are columns of prose, read one after the other, or a table. */
export function regionsOf(boxes: Box[]): Region[] {
  const rows = rowsOf(boxes);
  const regions: Region[] = [];
  let plain: Box[][] = [];
  function flush(): void {
    if (plain.length > 0) regions.push({ lines: plain.map(joined) });
    plain = [];
  }
  for (let at = 0; at < rows.length;) {
    const run = runFrom(rows, at);
    const columns = run.length > 0 ? columnsOf(run) : [];
    const isProse = columns.length > 1 && areProse(columns);
    const table = isProse ? [] : run.slice(0, tableLength(run));
    if (isProse || table.length > 1) {
      flush();
      regions.push(...(isProse ? columns.flatMap(regionsOf) : [tableOf(table)]));
      at += isProse ? run.length : table.length;
    } else {
      plain.push(rows[at++]);
    }
  }
  flush();
  return regions;
}

/** The rows from one on that keep a gutter free. Empty unless the first two already have one. */
function runFrom(rows: Box[][], from: number): Box[][] {
  const [first, second] = [rows[from], rows[from + 1]];
  if (!second) return [];
  // Columns need not share their baselines, so one row alone may lie in one of them.
  const isBeside =
    second[0].baseline - first[0].baseline < 1.3 * first[0].size &&
    (second.length > 1 || second[0].left > first[0].right || second[0].right < first[0].left);
  if (first.length < 2 && !isBeside) return [];
  let spans = spansOf(first);
  let to = from + 1;
  for (; to < rows.length; to++) {
    const wider = spansOf(rows[to], spans);
    const gap = rows[to][0].baseline - rows[to - 1][0].baseline;
    if (wider.length < 2 || (gap > 3.5 * rows[to - 1][0].size && rows[to].length === 1)) break;
    spans = wider;
  }
  return to - from > 1 ? untilNextSection(rows.slice(from, to)) : [];
}

/** What follows columns or a table may keep their gutter free by chance. It is drawn after them all, below a gap. */
function untilNextSection(run: Box[][]): Box[][] {
  const firstFrom = run.map((row) => Math.min(...row.map(({ order }) => order)));
  for (let at = run.length - 2; at >= 0; at--) firstFrom[at] = Math.min(firstFrom[at], firstFrom[at + 1]);
  if (areColumns(run, 2)) return run;
  let last = -1;
  const end = run.findIndex((row, at) => {
    const isBreak =
      at > 1 && firstFrom[at] > last && row[0].baseline - run[at - 1][0].baseline > 1.5 * run[at - 1][0].size;
    last = Math.max(last, ...row.map(({ order }) => order));
    if (!isBreak) return false;
    if (row.length === 1 && Math.abs(row[0].size / run[at - 1][0].size - 1) > 0.12) return true;
    return areColumns(run.slice(0, at), 2) || areColumns(run.slice(at), 5);
  });
  return end < 0 ? run : run.slice(0, end);
}

function areColumns(rows: Box[][], leastLines: number): boolean {
  const columns = columnsOf(rows);
  return (
    columns.length > 1 &&
    isDrawnInTurn(columns) &&
    columns.every((boxes) => boxes.length >= leastLines && wordsPerLine(boxes) >= 2.5)
  );
}

function columnsOf(run: Box[][]): Box[][] {
  const boxes = run.flat();
  const spans = spansOf(boxes);
  const columns = spans.map((): Box[] => []);
  for (const box of boxes) columns[nearest(spans, box)].push(box);
  return columns;
}

const wordsIn = ({ text }: Box): number => (/[\u4e00-\u9fff]/.test(text) ? text.length / 2 : text.split(' ').length);

const wordsPerLine = (boxes: Box[]): number => boxes.reduce((sum, box) => sum + wordsIn(box), 0) / boxes.length;

/** A program draws a column of prose from top to bottom, and a table row by row. */
const isDrawnInTurn = (columns: Box[][]): boolean =>
  columns
    .slice(1)
    .every(
      ([top], at) =>
        columns[at].filter(({ order }) => order < top.order).length >= Math.max(2, 0.8 * columns[at].length),
    );

/** Where the order of drawing does not tell, prose has long lines, and no short ones as its header. */
function areProse(columns: Box[][]): boolean {
  const words = columns.map(wordsPerLine);
  if (isDrawnInTurn(columns) && Math.max(...words) >= 2.5) return true;
  return words.every((count) => count >= 3.5) && columns.some(([top]) => wordsIn(top) > 3);
}

/** Lines after a table that merely fit between its gutters are no part of it. A wrapped cell follows closely. */
function tableLength(run: Box[][]): number {
  const isFarBelow = (at: number, sizes: number): boolean =>
    run[at][0].baseline - run[at - 1][0].baseline > sizes * run[at - 1][0].size;
  const isCrossing = (at: number): boolean =>
    at > 1 &&
    run[at].length === 1 &&
    run[at - 1].filter(({ left, right }) => left < run[at][0].right && right > run[at][0].left).length > 1;
  let length = run.findIndex((_, at) => isCrossing(at) || (at > 0 && isFarBelow(at, 3.5)));
  if (length < 0) length = run.length;
  while (length > 1 && run[length - 1].length === 1) length--;
  while (length < run.length && run[length].length === 1 && !isFarBelow(length, 1.3) && !isCrossing(length)) length++;
  return run.slice(0, length).filter((row) => row.length > 1).length > 1 && run[0].length > 1 ? length : 0;
}

function tableOf([top, ...body]: Box[][]): Region {
  // A centred header need not overlap its cells, so the body alone sets the columns where it fills them all.
  const filled = spansOf(body.flat());
  const spans = filled.length >= top.length ? filled : spansOf([top, ...body].flat());
  const cells = body.flat().sort((a, b) => a.order - b.order);
  const header = spans.map(() => '');
  top.forEach((box, at) => (header[top.length === spans.length ? at : nearest(spans, box)] += ` ${box.text}`));

  const table = [header];
  // A row's cells are drawn from the left, each with all its lines. One drawn before the header ends is part of it.
  const headerEnds = Math.max(...top.map(({ order }) => order));
  let last: Box | undefined;
  for (const box of cells) {
    const column = nearest(spans, box);
    const isWrapped =
      (last ?? top.at(-1)!).baseline > box.baseline - 1.3 * box.size && column === nearest(spans, last ?? top.at(-1)!);
    if (box.order > headerEnds && (last ? column < nearest(spans, last) || (column === 0 && !isWrapped) : !isWrapped))
      table.push(spans.map(() => ''));
    table.at(-1)![column] += ` ${box.text}`;
    if (table.length > 1) last = box;
  }
  return {
    table: table.map((row) => row.map((cell) => cell.trim())),
    hasMarkedHeader: top.every(({ font }) => font !== cells.at(-1)!.font),
  };
}
