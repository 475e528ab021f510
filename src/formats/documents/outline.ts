import { parseLiteral } from '../../graph/literal.js';
import type { Content } from '../reader.js';
import { passagesOf, type Block } from './passages.js';

export interface Table {
  /** A cell that spans several stands in each of them. */
  rows: string[][];
  /** How many of the first rows the document marks as its header. */
  headerRows: number;
  /** Each row's first cell is marked as its header. */
  hasRowHeaders?: boolean;
}

export const oneLine = (text: string): string =>
  text
    .replace(/[\u00ad\u200b]/g, '')
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ')
    .trim();

/** Collects a document's headings, paragraphs and tables, with the text that its quotes point into. */
export class Outline {
  /** The page of what is added next, in a document that has pages. */
  page?: number;
  private text = '';
  private readonly blocks: Block[] = [];
  private readonly pages: { start: number; page: number }[] = [];
  private readonly levels: string[] = [];
  private headings: string[] = [];
  /** The last heading, while nothing stands under it. */
  private bare?: { level: number; block: Block };

  /** Adds text that belongs to no passage, and returns its place. */
  write(text: string): { start: number; end: number } {
    const start = this.text.length;
    if (this.page !== undefined && this.page !== this.pages.at(-1)?.page) this.pages.push({ start, page: this.page });
    this.text += text;
    return { start, end: this.text.length };
  }

  /** `level` counts from 1. `place` is given for a heading that has been written already. */
  heading(level: number, text: string, place = this.writeBlock(text)): void {
    this.keepBareHeading(level);
    this.levels.length = level - 1;
    const above = this.levels.filter(Boolean);
    this.bare = { level, block: { ...place, headings: above } };
    this.headings = [...above, (this.levels[level - 1] = text)].filter(Boolean);
  }

  paragraph(text: string): void {
    if (text) this.block(this.writeBlock(text));
  }

  /** Marks a paragraph that has been written. */
  block(place: { start: number; end: number }, more: Partial<Block> = {}): void {
    this.bare = undefined;
    this.blocks.push({ ...place, headings: this.headings, ...more });
  }

  /** Each row becomes one sentence that names its columns: "Name: Ann Lee; Role: buyer". */
  table({ rows: all, headerRows, hasRowHeaders }: Table): void {
    const rows = all.filter((cells) => cells.some(Boolean));
    if (rows.length === 0) return;
    const isPairs = rows.every((cells) => cells.length <= 2);
    const count = Math.min(rows.length - 1, headerRows || Number(!hasRowHeaders && (!isPairs || headsValues(rows))));
    const header = rows[Math.max(0, count - 1)].map((_, at) =>
      distinct(rows.slice(0, count).map((cells) => cells[at])).join(' '),
    );
    // Two unmarked columns may be a form or a list, so their first row is shown to the model and is not woven in.
    const isUnsure = count === 0 && !hasRowHeaders && rows.length > 1 && !rows[0][0].endsWith(':');
    const headings = isUnsure ? [...this.headings, rows[0].join(': ')] : this.headings;
    for (const cells of rows.slice(count)) {
      const named = cells.map((cell, at) =>
        cell && header[at] && header[at] !== cell ? pair(header[at], cell) : cell,
      );
      const filled = distinct(cells);
      const text =
        filled.length === 1
          ? filled[0]
          : count === 0 && isPairs
            ? pair(cells[0], cells[1])
            : distinct(named).join('; ');
      this.block(this.writeBlock(text), { headings, isRow: filled.length > 1 });
    }
  }

  finish(): Content {
    this.keepBareHeading(0);
    const passages = passagesOf(this.text, this.blocks);
    let at = 0;
    for (const quote of this.pages.length > 0 ? passages.flatMap(({ sentences }) => sentences) : []) {
      while (this.pages[at + 1]?.start <= quote.start!) at++;
      quote.page = this.pages[at].page;
    }
    return { text: this.text, passages };
  }

  private writeBlock(text: string): { start: number; end: number } {
    const place = this.write(text);
    this.write('\n\n');
    return place;
  }

  /** A heading with nothing under it, such as a slide's only line, may state a fact. */
  private keepBareHeading(nextLevel: number): void {
    if (this.bare && this.bare.level >= nextLevel) this.blocks.push(this.bare.block);
    this.bare = undefined;
  }
}

const pair = (name: string, value: string): string => `${name.replace(/\s*:$/, '')}: ${value}`;

/** Without empty cells, and with a spanning cell once. */
const distinct = (cells: string[]): string[] => cells.filter((cell, at) => cell && cell !== cells[at - 1]);

/** A word above nothing but dates or numbers is a header. */
const headsValues = ([first, ...rest]: string[][]): boolean =>
  rest.length > 1 && !parseLiteral(first[1] ?? '') && rest.every(([, cell = '']) => parseLiteral(cell));

/** A raised piece of text as it should read after `before`. A footnote's mark would change the name or number that it follows. */
export function raised(text: string, before: string): string {
  if (/^[23]$/.test(text) && /(?:\d ?|\b)(?:[kcm]?m|ft|mi)$/.test(before)) return text === '2' ? '²' : '³';
  if (/^[-−]?\d+$/.test(text) && /(?<![\d.,])10$/.test(before)) return `^${text}`;
  return /^(?:[\d,*†‡ –-]+|\[.{1,20}\])$/.test(text) ? '' : text;
}
