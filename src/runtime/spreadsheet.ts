import { stringify } from 'csv-stringify/sync';

const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** Rows of CSV in which no cell is a formula to a spreadsheet. Such a cell gets the apostrophe that marks it as text. */
export const csvOf = (rows: string[][]): string =>
  stringify(rows, {
    record_delimiter: 'windows',
    // Where spreadsheets split at semicolons, the rest of an unquoted cell would be a cell of its own.
    quoted_match: /[;\t\r\n]/,
    cast: { string: (cell) => (FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell) },
  });
