import { checkKind } from '../../formats/containers.js';
import { delimiterOf, rowsOf, SEPARATORS } from '../../formats/tables/delimited.js';
import { BadRow } from '../../formats/tables/bad-row.js';
import { FactRows } from '../../formats/tables/fact-rows.js';
import { isRecord, itemsOfJson, itemsOfLines, type Item } from '../../formats/tables/json.js';
import type { Row } from '../../formats/tables/place.js';
import { bodyBelow, PREAMBLE } from '../../formats/tables/sheet.js';
import { cellsOf, sheetsOf } from '../../formats/tables/xlsx.js';
import { decodeText, extensionOf, Unreadable, type NamedFile } from '../../runtime/text-file.js';
import { listCell } from './cells.js';

export interface Table {
  header: string[];
  rows: Row[];
  /** Its numbers may have a decimal comma. */
  hasSemicolons?: boolean;
  /** It is one of JSON, and so is no heading or footnote. */
  isRecord?: boolean;
}

type IsHeader = (row: Pick<Row, 'cells'>) => boolean;

/** The tables of a file that have a wanted header. A row that is left out would change the score, so it is a fault. */
export async function tablesOf(file: NamedFile, isHeader: IsHeader): Promise<Table[]> {
  const found = new FactRows();
  const tables = await read(file, isHeader, found);
  const [problem] = found.problems.list;
  if (problem) throw new Unreadable(problem.message.replace(/,? (?:and )?was left out/, '').slice(0, -1));
  return tables;
}

async function read({ name, bytes }: NamedFile, isHeader: IsHeader, found: FactRows): Promise<Table[]> {
  const extension = extensionOf(name);
  const below = (rows: Row[], hasSemicolons = false): Table[] => {
    const at = rows.slice(0, PREAMBLE).findIndex(isHeader);
    return at < 0 ? [] : [{ header: rows[at].cells, rows: bodyBelow(at, rows, found), hasSemicolons }];
  };
  const isWorkbook = /^xls[xm]?$/.test(extension);
  checkKind(bytes, isWorkbook ? 'xlsx' : extension, isWorkbook);
  if (isWorkbook)
    return (await sheetsOf(bytes))
      .filter(
        ({ hidden, veryHidden, rows }) =>
          !hidden && !veryHidden && rows.some((cells) => isHeader({ cells: cells.map(String) })),
      )
      .flatMap((sheet) =>
        below(
          cellsOf(sheet, found)
            .map((cells, at) => ({ cells, line: at + 1, sheet: sheet.name, start: 0, raw: '' }))
            .filter(({ cells }) => cells.some((cell) => cell.trim())),
        ),
      );
  const text = decodeText(bytes);
  if (/^(?:jsonl?|ndjson)$/.test(extension))
    return recordsOf(
      extension === 'json' || /^\s*\[/.test(text) ? itemsOfJson(text) : itemsOfLines(text, found),
      isHeader,
      found,
    );
  const delimiter = delimiterOf(text, SEPARATORS[extension === 'tsv' ? 'tsv' : 'csv'], isHeader);
  return below(rowsOf(text, delimiter), delimiter === ';');
}

/** Each record is a table of one row, since each has its own keys. */
function recordsOf(items: Item[], isHeader: IsHeader, found: FactRows): Table[] {
  const tables: Table[] = [];
  for (const { value, ...place } of items)
    found.attempt(place, () => {
      if (!isRecord(value) || !isHeader({ cells: Object.keys(value) }))
        throw new BadRow(
          'it is not an object with a question and an answer. For one that should be refused, give "answer": null',
        );
      tables.push({
        header: Object.keys(value),
        rows: [{ ...place, cells: Object.values(value).map(listCell) }],
        isRecord: true,
      });
    });
  return tables;
}
