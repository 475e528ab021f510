const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

function cellOf(value: string): string {
  const text = FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  // Where spreadsheets split at semicolons, the rest of an unquoted cell would be a cell of its own.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A line of CSV in which no cell is a formula to a spreadsheet. Such a cell gets the apostrophe that marks it as text. */
export const csvLine = (cells: string[]): string => `${cells.map(cellOf).join(',')}\r\n`;
