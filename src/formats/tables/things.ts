import { MAX_LABEL_LENGTH, type RawFact } from '../../graph/extraction.js';
import { Unreadable } from '../../runtime/text-file.js';
import { quoted } from '../../runtime/user-error.js';
import { holdsCodes, isPlainText, nameOf, statedIn } from './cell.js';
import { unitOf, withUnit } from './column-unit.js';
import { BadRow } from './bad-row.js';
import type { FactRows } from './fact-rows.js';
import { keyOf, type Column } from './key-column.js';
import { quoteOf, quoteWithin, whereIs, type Row } from './place.js';
import { repeatsOf } from './repeats.js';

const TOTAL = /^(?:grand |sub ?)?totals?:?$|^(?:sum|summe|gesamt):?$/i;
/** A longer row would be stored again for each of its cells. */
const QUOTED_ROW = 1000;

/** An ordinary table: each row is about one thing, and each other cell is a fact under its column's name. */
export function readThings(header: string[], body: Row[], found: FactRows): void {
  const isTotal = ({ cells }: Row): boolean => TOTAL.test(cells.find((cell) => cell.trim())?.trim() ?? '');
  const rows = body.filter((row) => {
    if (!isTotal(row)) return true;
    found.problems.add('LEFT_OUT', `${whereIs(row)} is a total, and was left out.`);
    return false;
  });
  const columns = columnsOf(header, rows, found);
  if (columns.length === 0) return;
  const key = keyOf(columns);
  if (!key) throw new Unreadable('none of its columns names what a row is about. Add one called "name"');
  const types = columns.find((column) => /^(?:entity )?type$/.test(column.name) && !key.type);
  const { keys, when } = repeatsOf(key, columns, rows, found.problems);
  const stating = columns.filter((column) => column !== key.column && (column !== types || columns.length === 2));
  const isCode = stating.map(({ name }) => holdsCodes(name));
  const units = stating.map(unitOf);

  rows.forEach((row, at) =>
    found.attempt(row, () => {
      const subject = key.labels[at];
      if (!subject || subject.length > MAX_LABEL_LENGTH)
        throw new BadRow(
          `its ${key.column?.name ?? 'name'} is ${subject ? `longer than ${MAX_LABEL_LENGTH} characters` : 'empty'}`,
        );
      const [quote, subjectKey] = [quoteOf(row), keys.get(at)];
      stating.forEach((column, place) => {
        const value = column.values[at];
        if (!value || column === when) return;
        const fact: RawFact = {
          subject,
          subjectType: types?.values[at] || key.type,
          subjectKey,
          predicate: units[place].predicate,
          object: withUnit(value, units[place]),
          quote: row.raw.length > QUOTED_ROW ? quoteWithin(row, value) : quote,
          quotesRow: true,
        };
        if (isCode[place] || isPlainText(value)) fact.isText = true;
        if (when?.values[at]) fact.qualifiers = [{ predicate: when.name, object: when.values[at] }];
        found.add(fact, row);
      });
    }),
  );
}

function columnsOf(header: string[], rows: Row[], found: FactRows): Column[] {
  return header.flatMap((title, at): Column[] => {
    const values = rows.map(({ cells }) => statedIn(cells[at]));
    const name = nameOf(title) || (at === 0 && values.some((value) => /\p{L}/u.test(value)) ? 'name' : '');
    const first = values.findIndex(Boolean);
    // Without its names, a table would seem to be about its next column.
    if (first < 0 && (name !== 'name' || rows.length === 0)) return [];
    if (!name && at > 0)
      found.problems.add('LEFT_OUT', `${whereIs(rows[first])}: column ${at + 1} has no name, and was left out.`);
    if (/\b(?:date|born|dob)\b/.test(name) && values.every((value) => /^(?:[1-6]\d{4})?$/.test(value))) {
      const cause = `${quoted(values[first])} looks like a spreadsheet's count of days, so the column ${quoted(name)} was left out`;
      found.problems.add(
        'AMBIGUOUS_VALUE',
        `${whereIs(rows[first])}: ${cause}. Format it as dates, and save it again.`,
      );
      return [];
    }
    return name ? [{ title, name, values }] : [];
  });
}
