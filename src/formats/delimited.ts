import { CsvError, parse, type Options } from 'csv-parse/sync';
import { quoted } from '../runtime/user-error.js';
import { columnOf, FactRows, type Place } from './fact-rows.js';
import { Unreadable, type Content, type Reader } from './reader.js';

const REQUIRED = ['subject', 'predicate', 'object'];
/** How many rows may stand above the header. */
const PREAMBLE = 50;

export const readCsv: Reader = (text) => readTable(text, [',', ';', '\t', '|']);

export const readTsv: Reader = (text) => readTable(text, ['\t', ',', ';', '|']);

interface Row {
  cells: string[];
  place: Place;
}

function readTable(text: string, delimiters: string[]): Content {
  const { delimiter, columns, skip } = layoutOf(text, delimiters);
  const rows = new FactRows();
  for (const { cells, place } of rowsOf(text, delimiter).slice(skip)) {
    if (isHeader(cells)) continue;
    if (cells.slice(columns.length).some((cell) => cell.trim())) {
      rows.reject(
        place,
        `it has more cells than the header. Put a value that holds ${quoted(delimiter)} in double quotes`,
      );
      continue;
    }
    const values = Object.fromEntries(columns.map((name, index) => [name, cells[index]]));
    rows.add(values, place);
    // Spreadsheets save with semicolons in the countries that swap the comma and the point.
    if (delimiter === ';' && /^[1-9]\d{0,2}[.,]\d{3}$/.test(values.object ?? '')) {
      rows.doubt(
        place,
        `${quoted(values.object)} was read with "." before decimals and "," between thousands. If that is wrong, write it with no separator of thousands and with "." before decimals`,
      );
    }
  }
  return rows.finish();
}

const isHeader = (cells: string[]): boolean =>
  REQUIRED.every((name) => cells.some((cell) => cell.length < 20 && columnOf(cell) === name));

function layoutOf(
  text: string,
  delimiters: string[],
): { delimiter: string; columns: (string | undefined)[]; skip: number } {
  for (const delimiter of delimiters) {
    const top = rowsOf(text, delimiter, { to: PREAMBLE, skip_records_with_error: true });
    const header = top.findIndex(({ cells }) => isHeader(cells));
    if (header < 0) continue;
    const columns = top[header].cells.map(columnOf);
    const twice = columns.find((name, index) => name && columns.indexOf(name) < index);
    if (twice)
      throw new Unreadable(`its header on line ${top[header].place.line} has the column ${twice} twice. Remove one`);
    return { delimiter, columns, skip: header + 1 };
  }
  // With no header, three columns are triples if the first row's predicate comes again. A header's word would not.
  const [first, ...rest] = rowsOf(text, delimiters[0], { skip_records_with_error: true }).map(({ cells }) => cells);
  if (first?.length === 3 && rest.every((cells) => cells.length === 3) && rest.some((cells) => cells[1] === first[1])) {
    return { delimiter: delimiters[0], columns: REQUIRED, skip: 0 };
  }
  throw new Unreadable('it has no header row with the columns subject, predicate and object. Add one');
}

function rowsOf(text: string, delimiter: string, options: Options = {}): Row[] {
  let records: { record: string[]; raw: string }[];
  try {
    records = parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      quote: delimiter === '\t' ? null : '"',
      ltrim: delimiter !== '\t',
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
  let [cursor, line] = [0, 1];
  return records.map(({ record, raw: padded }) => {
    const raw = padded.trim();
    const start = text.indexOf(raw, cursor);
    const place = { line: (line += lineBreaks(text.slice(cursor, start))), start, raw };
    line += lineBreaks(raw);
    cursor = start + raw.length;
    return { cells: delimiter === '\t' ? record.map(unquoted) : record, place };
  });
}

const lineBreaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

/** In TSV a stray quote is text. Only a cell that a spreadsheet has quoted from end to end loses its quotes. */
const unquoted = (cell: string): string =>
  /^"(?:[^"]|"")+"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
