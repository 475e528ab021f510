import { unique } from '../../../runtime/collections.js';
import { Outline, type Table } from '../outline.js';
import { MARKER, sizeOf, usual, type Box } from './lines.js';
import type { Region } from './regions.js';

type Line = Box & { page: number; /** The next line's first word would have fitted after it. */ room: number };

type Part = { lines: Line[] } | (Table & { page: number });

const ENDS_SENTENCE = /[.!?:;。]["”’')\]]*$/;
const MAX_HEADING = 150;

/** Joins lines into paragraphs, also across columns and pages, and tells headings by their type. */
export function outlineOf(regions: (Region & { page: number })[]): Outline {
  const all = regions.flatMap((region) => ('lines' in region ? region.lines : []));
  const [body, bodyFont] = [usual(all, sizeOf) ?? 0, usual(all, ({ font }) => font)];
  const parts = partsOf(regions);
  const isHeading = (lines: Line[]): boolean => {
    const text = lines.map((line) => line.text).join(' ');
    const isBold =
      lines.length === 1 &&
      sizeOf(lines[0]) >= body &&
      ![bodyFont, ''].includes(lines[0].font) &&
      text.split(' ').length <= 6;
    return (
      (sizeOf(lines[0]) > body * 1.12 || isBold) &&
      text.length < MAX_HEADING &&
      !/[.,;]$/.test(text) &&
      /\p{L}/u.test(text)
    );
  };
  const headings = new Set(parts.flatMap((part) => ('lines' in part && isHeading(part.lines) ? [part.lines] : [])));
  const sizes = unique([...headings].map(([line]) => sizeOf(line))).sort((a, b) => b - a);
  // Large type that stands on the first page alone, below the title, names authors and heads nothing that follows.
  const later = new Set([...headings].flatMap(([line]) => (line.page > 1 ? [sizeOf(line)] : [])));
  const levelOf = (size: number): number =>
    later.size === 0 || later.has(size) || size === sizes[0] || size < Math.max(...later)
      ? sizes.indexOf(size) + 1
      : sizes.length + 1;
  const words = lazyWords(all);

  const outline = new Outline();
  for (const part of parts) {
    outline.page = 'lines' in part ? part.lines[0].page : part.page;
    if (!('lines' in part)) {
      outline.table(part);
    } else if (headings.has(part.lines)) {
      outline.heading(levelOf(sizeOf(part.lines[0])), part.lines.map(({ text }) => text).join(' '));
    } else {
      const places = part.lines.map(({ text, page }, at) => {
        outline.page = page;
        return outline.write(
          withJoint(at === 0 ? text.replace(/^[•◦▪■●○‣·\p{Co}]\s*/u, '') : text, part.lines[at + 1]?.text, words),
        );
      });
      outline.block({ start: places[0].start, end: places.at(-1)!.end });
      outline.write('\n\n');
    }
  }
  return outline;
}

function partsOf(regions: (Region & { page: number })[]): Part[] {
  const parts: Part[] = [];
  for (const region of regions) {
    const { page } = region;
    const last = parts.at(-1);
    if ('table' in region) {
      const { table, hasMarkedHeader } = region;
      const goesOn =
        last && 'rows' in last && last.page < page && last.rows[0].length === table[0].length && !hasMarkedHeader;
      const isHeaded =
        goesOn && String(last.rows[0]) !== String(table[0]) && (last.headerRows > 0 || table[0].length > 2);
      parts.push({
        page,
        rows: isHeaded ? [last.rows[0], ...table] : table,
        headerRows: goesOn ? last.headerRows : Number(hasMarkedHeader),
      });
      continue;
    }
    const [first, ...rest] = paragraphsOf(region.lines, page);
    // Footnotes may stand between a paragraph's two halves.
    const open = parts.slice(-8).findLast((part) => !('lines' in part) || sizeOf(part.lines[0]) >= sizeOf(first[0]));
    if (open && 'lines' in open && runsOn(open.lines, first[0])) open.lines.push(...first);
    else parts.push({ lines: first });
    parts.push(...rest.map((lines) => ({ lines })));
  }
  return parts;
}

const wouldFit = ({ room }: Line, { text, left, right }: Box): boolean =>
  ((text.split(' ')[0].length + 2) / text.length) * (right - left) * 1.2 < room;

function runsOn(lines: Line[], next: Line): boolean {
  const last = lines.at(-1)!;
  const isFull = lines.length > 1 && !wouldFit(last, next) && !MARKER.test(next.text);
  return sizeOf(last) === sizeOf(next) && !ENDS_SENTENCE.test(last.text) && (/^\p{Ll}/u.test(next.text) || isFull);
}

function paragraphsOf(boxes: Box[], page: number): Line[][] {
  const right = boxes.reduce((most, box) => Math.max(most, box.right), 0);
  const pitches = boxes
    .slice(1)
    .map((box, at) => (box.baseline - boxes[at].baseline) / box.size)
    .sort((a, b) => a - b);
  const pitch = Math.min(2.5, pitches[pitches.length >> 2] ?? 0);
  const paragraphs: Line[][] = [];
  for (const box of boxes) {
    const last = paragraphs.at(-1)?.at(-1);
    const isNew =
      !last ||
      sizeOf(last) !== sizeOf(box) ||
      (box.baseline - last.baseline) / box.size > pitch * 1.25 ||
      (MARKER.test(box.text) &&
        (ENDS_SENTENCE.test(last.text) || wouldFit(last, box) || !/^[\d(a-z–-]/.test(box.text))) ||
      (wouldFit(last, box) &&
        !/^\p{Ll}/u.test(box.text) &&
        !/(?:,|\b(?:the|of|and|by|in|to|at|for|with|from))$/.test(last.text)) ||
      (ENDS_SENTENCE.test(last.text) && box.left - last.left > box.size && !MARKER.test(last.text));
    if (isNew) paragraphs.push([]);
    paragraphs.at(-1)!.push({ ...box, page, room: right - box.right });
  }
  return paragraphs;
}

function lazyWords(lines: Box[]): (word: string) => boolean {
  let words: Set<string> | undefined;
  const whole = ({ text }: Box, at: number): string[] =>
    (text.toLowerCase().match(/\p{L}+(?:-\p{L}*)*/gu) ?? []).slice(Number(lines[at - 1]?.text.endsWith('-') ?? 0));
  return (word) => (words ??= new Set(lines.flatMap(whole))).has(word.toLowerCase());
}

/** A line with what joins it to the next. A hyphen at its end stays only if the document has that word, or both its halves. */
function withJoint(text: string, next: string | undefined, isWord: (word: string) => boolean): string {
  if (next === undefined || /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。]$/u.test(text)) return text;
  if (!/[\p{L}\d]-$/u.test(text)) return `${text} `;
  const [head, tail] = [/(\p{L}*)-$/u.exec(text.slice(-40))![1], /^\p{Ll}*/u.exec(next)![0]];
  const isCompound =
    !head ||
    !tail ||
    isWord(`${head}-${tail}`) ||
    (!isWord(head + tail) && tail.length > 3 && isWord(head) && isWord(tail));
  return isCompound ? text : text.slice(0, -1);
}
