import { CsvError, parse, type Options } from 'csv-parse/sync';
import { groupBy, maxBy } from '../../runtime/collections.js';
import { lineBreaks, Unreadable } from '../../runtime/text-file.js';
import type { Content } from '../reader.js';
import { FactRows } from './fact-rows.js';
import type { Row } from './place.js';
import { isTripleHeader, PREAMBLE, readSheet } from './sheet.js';

export const readCsv = (text: string): Content => readTable(text, [',', ';', '\t', '|']);

export const readTsv = (text: string): Content => readTable(text, ['\t', ',', ';', '|']);

/** Enough for the first rows of any real file. */
const SAMPLE = 200_000;

function readTable(text: string, delimiters: string[]): Content {
  const delimiter = maxBy(delimiters, (one) => fitOf(text.slice(0, SAMPLE), one))!;
  const found = new FactRows(delimiter === ';');
  readSheet(rowsOf(text, delimiter), found);
  return found.finish();
}

/** How many of the first rows a separator cuts into the same number of cells. */
function fitOf(text: string, delimiter: string): number {
  if (!text.includes(delimiter)) return 0;
  const top = rowsOf(text, delimiter, { to: PREAMBLE, skip_records_with_error: true });
  if (top.some(isTripleHeader)) return Infinity;
  const byWidth = groupBy(
    top.filter(({ cells }) => cells.length > 1),
    ({ cells }) => cells.length,
  );
  return Math.max(0, ...[...byWidth].map(([width, rows]) => rows.length + width / 1000));
}

/** How a spreadsheet writes a line break into TSV. */
const QUOTED_LINES = /(?:^|\t)"(?:[^"\t\r\n]|"")*[\r\n](?:[^"\t]|"")*"(?=\t|$)/m;

function rowsOf(text: string, delimiter: string, options: Options = {}): Row[] {
  const hasQuotes = delimiter !== '\t' || QUOTED_LINES.test(text);
  let records: { record: string[]; raw: string }[];
  try {
    records = parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      quote: hasQuotes ? '"' : null,
      ltrim: delimiter !== '\t' && /[,;|] +"/.test(text),
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      raw: true,
      ...options,
    }) as never;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(
      `a quote that opens in row ${Number(error.records) + 1} is not closed properly. Write a quote inside a value as ""`,
    );
  }
  let [cursor, next] = [0, 1];
  return records.map(({ record, raw: padded }) => {
    const raw = padded.trim();
    const start = text.indexOf(raw, cursor);
    const line = next + lineBreaks(text.slice(cursor, start));
    [cursor, next] = [start + raw.length, line + lineBreaks(raw)];
    return { cells: hasQuotes ? record : record.map(unquoted), line, start, raw };
  });
}

/** In TSV a stray quote is text. Only a cell that a spreadsheet has quoted from end to end loses its quotes. */
const unquoted = (cell: string): string =>
  /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
