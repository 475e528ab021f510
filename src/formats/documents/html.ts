import { isTag, isText, type AnyNode, type Element } from 'domhandler';
import { findOne, textContent } from 'domutils';
import type { Content } from '../reader.js';
import { parseMarkup } from './markup.js';
import { oneLine, Outline, raised, type Table } from './outline.js';

const set = (names: string): Set<string> => new Set(names.split(' '));

/** Struck-out text no longer holds, and the others are not the page's prose. */
const SKIPPED = set('title script style template noscript nav svg canvas iframe object select button del s strike rt');
const BLOCKS = set(
  'p div section article main aside header footer address blockquote li ul ol dl dd figure figcaption caption details summary hr pre center form fieldset table tr td th',
);
const MAX_SPAN = 100;

const isHidden = ({ name, attribs, children }: Element): boolean =>
  SKIPPED.has(name) ||
  'hidden' in attribs ||
  attribs.role === 'navigation' ||
  // How LibreOffice marks a running header, a footer, and the number before a note.
  attribs.title === 'header' ||
  attribs.title === 'footer' ||
  attribs.class === 'sdfootnotesym' ||
  (attribs.style !== undefined && /display:\s*none|visibility:\s*hidden|line-through/i.test(attribs.style)) ||
  (name === 'pre' && children.some((child) => isTag(child) && child.name === 'code'));

const isHeading = ({ name }: Element): boolean => /^h[1-6]$/.test(name);

const childrenOf = (element: Element, ...names: string[]): Element[] =>
  element.children.filter((child): child is Element => isTag(child) && names.includes(child.name) && !isHidden(child));

export function readHtml(html: string): Content {
  const outline = new Outline();
  let line = '';
  function flush(): void {
    if (line) outline.paragraph(oneLine(line));
    line = '';
  }
  function visit(node: AnyNode): void {
    if (isText(node)) line += node.data;
    if (!isTag(node) || isHidden(node)) return;
    const table = node.name === 'table' && tableOf(node);
    if (node.name === 'sup') {
      line = withText(line, node);
    } else if (node.name === 'br' || node.name === 'dt') {
      flush();
      if (node.name === 'dt') line = `${lineOf(node).replace(/:$/, '')}: `;
    } else if (isHeading(node)) {
      flush();
      if (lineOf(node)) outline.heading(Number(node.name[1]), lineOf(node));
    } else if (table) {
      flush();
      childrenOf(node, 'caption').forEach(visit);
      outline.table(table);
    } else {
      const isBlock = BLOCKS.has(node.name);
      // A definition follows its term on one line.
      if (isBlock && node.name !== 'dd') flush();
      node.children.forEach(visit);
      if (isBlock) flush();
    }
  }
  parseMarkup(html).children.forEach(visit);
  flush();
  return outline.finish();
}

function withText(before: string, node: AnyNode): string {
  if (isText(node)) return before + node.data;
  if (!isTag(node) || isHidden(node)) return before;
  if (node.name === 'sup') return before + raised(oneLine(textContent(node)), before.slice(-10));
  const text = node.children.reduce(withText, before);
  return node.name === 'li' && node.next
    ? `${text}, `
    : BLOCKS.has(node.name) || node.name === 'br'
      ? `${text} `
      : text;
}

const lineOf = (element: Element): string => oneLine(withText('', element)).replace(/,$/, '');

/** Undefined for a table that only lays out the page. */
function tableOf(table: Element): Table | undefined {
  const lines = [table, ...childrenOf(table, 'thead', 'tbody', 'tfoot')].flatMap((part) => childrenOf(part, 'tr'));
  const cells = lines.map((line) => childrenOf(line, 'td', 'th'));
  const isLayout =
    table.attribs.role === 'presentation' || findOne((one) => one.name === 'table' || isHeading(one), table.children);
  if (isLayout || lines.length < 2 || cells.every(({ length }) => length < 2)) return undefined;

  const rows = lines.map((): string[] => []);
  cells.forEach((some, row) => {
    let column = 0;
    for (const cell of some) {
      while (rows[row][column] !== undefined) column++;
      const [height, width] = ['rowspan', 'colspan'].map((span) =>
        Math.min(MAX_SPAN, Math.max(1, parseInt(cell.attribs[span]) || 1)),
      );
      const text = lineOf(cell);
      for (const spanned of rows.slice(row, row + height))
        for (let at = 0; at < width; at++) spanned[column + at] = text;
    }
  });
  const firstOfBody = cells.findIndex(
    (some, at) => (lines[at].parent as Element).name !== 'thead' && !some.every(isHeader),
  );
  const hasRowHeaders = cells.every(([first]) => !first || isHeader(first));
  // A header row that is one cell is the title of a form, such as an infobox.
  const isTitled = hasRowHeaders && cells.slice(0, firstOfBody).every(({ length }) => length === 1);
  return {
    rows: rows.map((row) => Array.from(row, (cell) => cell ?? '')),
    headerRows: firstOfBody < 0 ? 1 : isTitled ? 0 : firstOfBody,
    hasRowHeaders,
  };
}

/** Word processors mark a header by making all of it bold. */
function isHeader(cell: Element): boolean {
  const bold = findOne(({ name }) => name === 'strong' || name === 'b', cell.children);
  return cell.name === 'th' || (bold ? lineOf(bold) : '') === lineOf(cell);
}
