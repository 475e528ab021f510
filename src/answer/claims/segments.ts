import { sentencesOf } from '../../graph/sentences.js';

export interface Range {
  start: number;
  end: number;
}

/** A sentence, a list item or a table's row. */
export interface Segment extends Range {
  /** As the checker reads it: with no markup, and a row's cells beside their columns' names. */
  reading: string;
  /** The line that a list item goes on from. */
  lead?: Segment;
  isHeading: boolean;
  isCode: boolean;
}

const CODE = /^ {0,3}```[^]*?(?:^ {0,3}```.*|$(?![^]))/gm;
const MARKER = /^[ \t>]*(?:[-*+•]|\d{1,2}[.)])[ \t]+/;
const MARKUP =
  /\]\([^)\s]*\)|\[\^?\d{1,3}\]|[*`[\]]|(?<![\p{L}\d])_+|_+(?![\p{L}\d])|^[ \t]*(?:#{1,6}|>+)(?= )|^[ \t|:-]{3,}$/gmu;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export const squeezed = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/ (?=[,.:;])/g, '')
    .trim();

/** The text with its Markdown turned into spaces, so that every offset stays. */
export const withoutMarkup = (text: string): string =>
  text.replace(CODE, blank).replace(new RegExp(MARKER.source, 'gm'), blank).replace(MARKUP, blank);

const cellsOf = (row: string): string[] =>
  row
    .split('|')
    .map(squeezed)
    .filter((cell, at, all) => cell || (at > 0 && at < all.length - 1));

function rowReading(row: string, header: string[]): string {
  const cells = cellsOf(row);
  return cells.length === 2 && /^(?:field|attribute|property|item|detail|fact|category|key|)$/i.test(header[0])
    ? cells.join(': ')
    : cells.map((cell, at) => `${header[at] ?? ''}: ${cell}`).join(', ');
}

/** `names` are the stretches that no sentence ends in, as none does in "St. Louis F.C.". */
export function segmentsOf(text: string, plain: string, names: Range[]): Segment[] {
  const segments: Segment[] = [...text.matchAll(CODE)].map(({ 0: code, index }) => ({
    start: index,
    end: index + code.length,
    reading: '',
    isHeading: false,
    isCode: true,
  }));
  let [lead, header]: [Segment?, string[]?] = [];
  // A line that goes on in lower case was only wrapped.
  for (const { 0: line, index } of plain.matchAll(/[^\n]+(?:(?<=[\p{L}\d,])\r?\n(?=\p{Ll})[^\n]+)*/gu)) {
    if (!/[\p{L}\d]/u.test(line)) continue;
    const written = text.slice(index, index + line.length);
    const [isItem, isRow, isHeading] = [MARKER.test(written), /^\s*\|.*\|\s*$/.test(line), /^\s*#/.test(written)];
    const isHeader = isRow && !header;
    header = isRow ? (header ?? cellsOf(line)) : undefined;
    const own = (isRow ? [{ start: index, end: index + line.length }] : sentencesIn(line, index, names)).map(
      ({ start, end }) => ({
        start,
        end,
        reading: isRow ? rowReading(line, header!) : squeezed(plain.slice(start, end)),
        lead: isItem || isRow ? lead : undefined,
        isHeading: isHeading || isHeader,
        isCode: false,
      }),
    );
    if (!isItem && !isRow) lead = own.at(-1);
    segments.push(...own);
  }
  return segments.sort((a, b) => a.start - b.start);
}

function sentencesIn(line: string, offset: number, names: Range[]): Range[] {
  // People leave out the space after a full stop.
  const parts = [...line.matchAll(/[^]+?(?:(?<=[\p{Ll}\d)]{2})\.(?=\p{Lu}\p{Ll})|$)/gu)];
  const ranges: Range[] = [];
  for (const { start, end } of parts.flatMap(({ 0: part, index }) => sentencesOf(part, offset + index))) {
    const last = ranges.at(-1);
    if (last && names.some((name) => name.start < last.end && start < name.end)) last.end = end;
    else ranges.push({ start, end });
  }
  return ranges;
}
