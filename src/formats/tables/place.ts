import type { Quote } from '../../graph/extraction.js';
import { quoted } from '../../runtime/user-error.js';

/** A row of a file, as it stands in the source's text. */
export interface Place {
  line: number;
  start: number;
  raw: string;
  sheet?: string;
}

export interface Row extends Place {
  cells: string[];
}

export const whereIs = ({ line, sheet }: Pick<Place, 'line' | 'sheet'>): string =>
  sheet === undefined ? `Line ${line}` : `Row ${line} of the sheet ${quoted(sheet)}`;

export const quoteOf = ({ raw, start }: Place): Quote => ({ text: raw, start, end: start + raw.length });

/** A part of a row. It has no offsets if the file escapes a character of it. */
export function quoteWithin({ raw, start }: Place, text: string): Quote {
  const at = raw.lastIndexOf(text);
  return at < 0 ? { text, start: null, end: null } : { text, start: start + at, end: start + at + text.length };
}
