import { readXlsx as readWorkbook, type CellValue, type Sheet } from 'hucre/xlsx';
import { cleanLabel } from '../../graph/extraction.js';
import { Unreadable } from '../../runtime/text-file.js';
import { quoted } from '../../runtime/user-error.js';
import { DAMAGED } from '../containers.js';
import type { Content, ReadProblem } from '../reader.js';
import { FactRows } from './fact-rows.js';
import { whereIs, type Row } from './place.js';
import { readSheet } from './sheet.js';

export async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  const { sheets } = await readWorkbook(bytes, { readStyles: true }).catch((error: Error) => {
    throw new Unreadable(/limit/.test(error.message) ? 'a sheet spans more than 20 million cells. Split it' : DAMAGED);
  });
  return sheets;
}

/** Each sheet is a table of its own. The source's text has the sheets one after another, with tabs between cells. */
export async function readXlsx(bytes: Uint8Array): Promise<Content> {
  const found = new FactRows();
  let text = '';
  for (const sheet of await sheetsOf(bytes)) {
    const leaveOut = (code: ReadProblem['code'], cause: string): void =>
      found.problems.add(code, `The sheet ${quoted(sheet.name)} was left out: ${cause}.`);
    if (sheet.hidden || sheet.veryHidden) {
      leaveOut('LEFT_OUT', 'it is hidden');
      continue;
    }
    text += `${text && '\n'}${cleanLabel(sheet.name)}\n`;
    const rows = cellsOf(sheet, found).flatMap((written, at): Row[] => {
      const cells = written.map(cleanLabel);
      const [raw, start] = [cells.join('\t').trim(), text.length];
      text += raw && `${raw}\n`;
      return raw ? [{ cells, line: at + 1, start, raw, sheet: sheet.name }] : [];
    });
    try {
      if (rows.length > 0) readSheet(rows, found);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // Lost rows make every count and total say that it may be short. A sheet of notes has none.
      const isTable = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
      leaveOut(isTable ? 'BAD_ROW' : 'LEFT_OUT', error.message);
    }
  }
  return { ...found.finish(), text };
}

export function cellsOf({ name, rows, cells, merges = [] }: Sheet, found: FactRows): string[][] {
  const texts = rows.map((values, row) =>
    values.map((value, column) => {
      const cell = cells?.get(`${row},${column}`);
      const isError =
        typeof value === 'string' &&
        cell !== undefined &&
        (cell.type === 'error' || (cell.formula !== undefined && /^#[A-Z]/.test(value)));
      if (!isError && !(value === null && cell?.formula)) return textOf(value, cell?.style?.numFmt);
      const cause = isError ? `holds the error ${value}` : 'is a formula with no saved result';
      found.problems.add(
        'LEFT_OUT',
        `${whereIs({ line: row + 1, sheet: name })}: column ${column + 1} ${cause}, and was left out.`,
      );
      return '';
    }),
  );
  // A cell that is merged downward holds for each of its rows. One merged across is a title.
  for (const { startRow, endRow, startCol, endCol } of merges)
    if (startCol === endCol)
      for (const row of texts.slice(startRow + 1, endRow + 1)) row[startCol] = texts[startRow][startCol] ?? '';
  return texts;
}

/** A value in full, with what its format adds to its meaning: a percent sign, a currency, leading zeros, no day. */
function textOf(value: CellValue, format = ''): string {
  if (value instanceof Date) return dateOf(value, format.replace(/"[^"]*"|\[[^\]]*\]/g, ''));
  if (typeof value !== 'number') return String(value ?? '');
  const digits = (number: number): string => {
    const text = String(Number(number.toPrecision(15)));
    return text.includes('e')
      ? number.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 })
      : text;
  };
  if (/(?<!["\\])%/.test(format)) return `${digits(value * 100)}%`;
  if (/^0{2,}$/.test(format)) return digits(value).padStart(format.length, '0');
  // In 0.0,,"m" the commas shorten only the display, and the letter is no metre.
  const unit =
    /[€£¥%]|(?<!\[)\$|\b[A-Z]{3}\b(?<!RED)/.exec(format)?.[0] ?? /^[#0,.]*[#0]\\? ?" ?(\p{L}+)"$/u.exec(format)?.[1];
  return unit ? `${digits(value)} ${unit}` : digits(value);
}

function dateOf(date: Date, format: string): string {
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().slice(0, 19).split('T');
  const hasTime = /h/i.test(format);
  if (/y/i.test(format) && !/d/i.test(format)) return day.slice(0, /m/i.test(format) ? 7 : 4);
  if (format.includes(':') && !/[yd]/i.test(format)) return time;
  return hasTime && time !== '00:00:00' ? `${day} ${time}` : day;
}
