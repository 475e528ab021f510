import { CsvError, parse, type Options } from 'csv-parse/sync';
import { groupBy, maxBy } from '../../runtime/collections.js';
import { lineBreaks, Unreadable } from '../../runtime/text-file.js';
import type { Content } from '../reader.js';
import { FactRows } from './fact-rows.js';
import type { Row } from './place.js';
import { isTripleHeader, PREAMBLE, readSheet } from './sheet.js';

/** The likeliest first. */
export const SEPARATORS = { csv: [',', ';', '\t', '|'], tsv: ['\t', ',', ';', '|'] };

export const readCsv = (text: string): Content => readTable(text, SEPARATORS.csv);

export const readTsv = (text: string): Content => readTable(text, SEPARATORS.tsv);

/** Enough for the first rows of any real file. */
const SAMPLE = 200_000;

export const delimiterOf = (text: string, delimiters: string[], isHeader: (row: Row) => boolean): string =>
  maxBy(delimiters, (one) => fitOf(text.slice(0, SAMPLE), one, isHeader))!;

function readTable(text: string, delimiters: string[]): Content {
  const delimiter = delimiterOf(text, delimiters, isTripleHeader);
  const found = new FactRows(delimiter === ';');
  readSheet(rowsOf(text, delimiter), found);
  return found.finish();
}

/** How many of the first rows a separator cuts into the same number of cells. */
function fitOf(text: string, delimiter: string, isHeader: (row: Row) => boolean): number {
  if (!text.includes(delimiter)) return 0;
  const top = rowsOf(text, delimiter, { to: 10 * PREAMBLE, skip_records_with_error: true }).slice(0, PREAMBLE);
  if (top.some(isHeader)) return Infinity;
  const byWidth = groupBy(
    top.filter(({ cells }) => cells.length > 1),
    ({ cells }) => cells.length,
  );
  return Math.max(0, ...[...byWidth].map(([width, rows]) => rows.length + width / 1000));
}

/** How a spreadsheet writes a line break into TSV. */
const QUOTED_LINES = /(?:^|\t)"(?:[^"\t\r\n]|"")*[\r\n](?:[^"\t]|"")*"(?=\t|$)/m;

export function rowsOf(text: string, delimiter: string, options: Options = {}): Row[] {
  const hasQuotes = delimiter !== '\t' || QUOTED_LINES.test(text);
  let records: string[][];
  try {
    records = parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      quote: hasQuotes ? '"' : null,
      ltrim: delimiter !== '\t' && /[,;|] +"/.test(text),
      relax_quotes: true,
      relax_column_count: true,
      ...options,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(
      `a quote that opens in row ${Number(error.records) + 1} is not closed properly. Write a quote inside a value as ""`,
    );
  }
  // Each record is one line, and one more for each line break in its cells. The library's own `raw` would double its time.
  const lineEnd = /\r\n?|\n|$/g;
  const rows: Row[] = [];
  let [from, line] = [0, 1];
  for (const record of records) {
    lineEnd.test(text);
    const lines = text.slice(from, lineEnd.lastIndex).includes('"') ? lineBreaks(record.join(' ')) + 1 : 1;
    for (let more = 1; more < lines; more++) lineEnd.test(text);
    const padded = text.slice(from, lineEnd.lastIndex);
    const raw = padded.trim();
    if (record.some((cell) => cell.trim()))
      rows.push({
        cells: hasQuotes ? record : record.map(unquoted),
        line,
        start: from + padded.length - padded.trimStart().length,
        raw,
      });
    [from, line] = [lineEnd.lastIndex, line + lines];
  }
  return rows;
}

/** In TSV a stray quote is text. Only a cell that a spreadsheet has quoted from end to end loses its quotes. */
const unquoted = (cell: string): string =>
  /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
