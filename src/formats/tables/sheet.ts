import { parseLiteral } from '../../graph/literal.js';
import { Unreadable } from '../../runtime/text-file.js';
import { extrasAmong } from './extra-columns.js';
import { BadRow } from './bad-row.js';
import type { FactRows } from './fact-rows.js';
import { whereIs, type Row } from './place.js';
import { readThings } from './things.js';
import { columnsOf, factOf, REQUIRED, requiredAmong, valuesOf } from './triple-row.js';

/** How many rows may stand above the header. */
export const PREAMBLE = 50;

export const isTripleHeader = ({ cells }: Pick<Row, 'cells'>): boolean => requiredAmong(columnsOf(cells)).length === 3;

const filled = ({ cells }: Row): string[] => cells.map((cell) => cell.trim()).filter(Boolean);

/** Reads rows as triples if their header says so, and otherwise as one thing each. Throws `Unreadable`. */
export function readSheet(rows: Row[], found: FactRows): void {
  const top = rows.slice(0, PREAMBLE);
  const triples = top.findIndex(isTripleHeader);
  if (triples >= 0)
    return readTriples(rows[triples].cells, tripleColumnsOf(rows[triples]), bodyBelow(triples, rows, found), found);
  // With no header, three columns are triples if the first row's predicate comes again. A header's word would not.
  const isHeadless =
    rows.every(({ cells }) => cells.length === 3) && rows.slice(1).some(({ cells }) => cells[1] === rows[0].cells[1]);
  if (isHeadless) return readTriples(REQUIRED, REQUIRED, rows, found);
  const header = headerAmong(top);
  readThings(rows[header].cells, bodyBelow(header, rows, found), found);
}

function tripleColumnsOf(header: Row): (string | undefined)[] {
  const columns = columnsOf(header.cells);
  const twice = columns.find((name, index) => name && columns.indexOf(name) < index);
  if (twice) throw new Unreadable(`its header on line ${header.line} has the column ${twice} twice. Remove one`);
  return columns;
}

function readTriples(titles: string[], columns: (string | undefined)[], rows: Row[], found: FactRows): void {
  const extras = extrasAmong(titles, columns);
  for (const row of rows)
    found.attempt(row, () => {
      const fact = factOf(valuesOf(columns, row.cells), row);
      for (const at of extras) found.extras.add(fact, titles[at], row.cells[at], row);
      found.add(fact, row);
    });
}

/** Without the header where it comes again, and without rows whose cells have slipped. */
export function bodyBelow(header: number, rows: Row[], found: FactRows): Row[] {
  const { cells: names } = rows[header];
  const plain = names.map((name) => name.trim().toLowerCase());
  const isSame = (cell: string, at: number): boolean => cell.trim().toLowerCase() === (plain[at] ?? '');
  return rows.slice(header + 1).filter((row) => {
    const isTooLong = row.cells.length > names.length && row.cells.slice(names.length).some((cell) => cell.trim());
    if (isTooLong) {
      found.attempt(row, () => {
        throw new BadRow('it has more cells than the header. Put a value that holds the separator in double quotes');
      });
    }
    return !isTooLong && !row.cells.every(isSame);
  });
}

/** The first row that is nearly as wide as the table. Titles and notes are narrower, or end their first cell in a colon. */
function headerAmong(top: Row[]): number {
  const widths = top.map((row) => filled(row).length).sort((a, b) => b - a);
  // One row that is too long does not count.
  const width = Math.max(2, widths[widths.length > 3 ? 1 : 0]);
  const isNote = (row: Row): boolean => filled(row).length === 2 && filled(row)[0].endsWith(':');
  const at = top.findIndex((row) => filled(row).length >= Math.max(2, width - 1, Math.min(width, 3)) && !isNote(row));
  if (at < 0) throw new Unreadable('it has no header row with two or more columns. Add one');
  const names = filled(top[at]);
  const required = requiredAmong(columnsOf(names));
  if (required.includes('predicate') || required.length === 2) {
    const missing = REQUIRED.filter((name) => !required.includes(name));
    throw new Unreadable(
      `its header on line ${top[at].line} lacks the column ${missing.join(' and ')}. Add or rename it`,
    );
  }
  const value = names.find((name) => parseLiteral(name));
  if (value !== undefined) {
    throw new Unreadable(
      `it has no header row. ${whereIs(top[at])} would be one, but holds the value ${value}. Name each column in words, such as "sales in 2020"`,
    );
  }
  return at;
}
