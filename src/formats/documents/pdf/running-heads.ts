import { groupBy } from '../../../runtime/collections.js';
import { sizeOf, usual, type Box, type Page } from './lines.js';

/** The share of a page's height, at its top and bottom, in which they are looked for. */
const MARGIN = 0.13;

const PAGE_NUMBER =
  /^(?:[-–—] ?)?(?:(?:page|p\.|seite|página|pagina) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/|von|de|sur|di|van) ?\d+)?(?: ?[-–—])?$/i;

/** Drops headers, footers and page numbers: the rows in a margin that stand at the same height on other pages. */
export function withoutRunningHeads(pages: Page[]): Page[] {
  const body =
    usual(
      pages.flatMap(({ rows }) => rows.flat()),
      sizeOf,
    ) ?? 0;
  const candidates = pages.flatMap(({ number, height, rows }) =>
    rows.flatMap((row, at) => {
      const [{ baseline, size }] = row;
      const isTop = baseline < height * MARGIN;
      if (!isTop && baseline < height * (1 - MARGIN)) return [];
      const inner = rows[isTop ? at + 1 : at - 1];
      const isApart = !inner || Math.abs(inner[0].baseline - baseline) > 1.9 * size;
      const text = row.map((box) => box.text).join(' ');
      // A table's header comes again on each page too, and the table needs it.
      if (row.length > 1 && inner?.length === row.length && !isApart) return [];
      const isNumber = isApart && PAGE_NUMBER.test(text) && (pages.length > 1 || !/^\d{4}$/.test(text));
      // "Chapter 2" in large type, or a sentence, differs from its like for a reason.
      const mayCount = size <= body * 1.1 && !/\d\.$/.test(text);
      return [
        {
          row,
          isNumber,
          keys: keysOf(text, mayCount ? number : undefined).map((key) => `${Math.round(baseline / 4)} ${key}`),
        },
      ];
    }),
  );
  const counts = groupBy(
    candidates.flatMap(({ keys }) => keys),
    String,
  );
  // Left and right pages may differ, and so may chapters.
  const often = pages.length > 6 ? 3 : 2;
  const running = new Set<Box[]>(
    candidates
      .filter(({ isNumber, keys }) => isNumber || keys.some((key) => counts.get(key)!.length >= often))
      .map(({ row }) => row),
  );
  return pages.map((page) => ({ ...page, rows: page.rows.filter((row) => !running.has(row)) }));
}

/** The text itself, and for each number that could be the page's, the text with its distance from the page's instead. */
const keysOf = (text: string, page?: number): string[] => [
  text,
  ...(page === undefined ? [] : [...text.matchAll(/(?<=^|(?:page|seite|p\.) ?)\d+|\d+(?= ?(?:of|\/) ?\d+$|$)/gi)]).map(
    ({ 0: digits, index }) => `${text.slice(0, index)}#${Number(digits) - page!}${text.slice(index + digits.length)}`,
  ),
];
