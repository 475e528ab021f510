import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { Unreadable } from '../../runtime/text-file.js';
import type { Content } from '../reader.js';
import { oneLine, Outline } from './outline.js';

const FRONT_MATTER = /^---\r?\n[\w-]+:[^]*?\n---(?=\r?\n)/;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){64}/m;

const textOf = (node: Nodes): string =>
  'children' in node
    ? node.children.map(textOf).join('')
    : node.type === 'html'
      ? ' '
      : 'value' in node
        ? node.value
        : '';

/** Paragraphs, list items and rows, each under its headings. Code blocks and front matter state no facts. */
export function readMarkdown(text: string): Content {
  if (TOO_DEEP.test(text)) throw new Unreadable('its lists or quotes are nested more than 63 deep');
  const outline = new Outline();
  // The file's text is kept as it stands, but for its tables.
  let copied = 0;
  function copy({ position }: Nodes, isReplaced = false): { start: number; end: number } {
    const [start, end] = [position!.start.offset!, position!.end.offset!];
    outline.write(text.slice(copied, start));
    copied = end;
    return outline.write(isReplaced ? '' : text.slice(start, end));
  }
  function visit(node: Nodes): void {
    if (node.type === 'heading') {
      outline.heading(node.depth, oneLine(textOf(node)), copy(node));
    } else if (node.type === 'paragraph' || (node.type === 'html' && !node.value.startsWith('<!--'))) {
      outline.block(copy(node));
    } else if (node.type === 'table') {
      const rows = node.children.map((row) => row.children.map((cell) => oneLine(textOf(cell))));
      copy(node, true);
      outline.table({ rows, headerRows: Number(rows[0].some(Boolean)) });
    } else if ('children' in node) {
      node.children.forEach(visit);
    }
  }
  // Blanks take the front matter's place, so that offsets still count from the file's start.
  const body = text.replace(FRONT_MATTER, (matter) => matter.replace(/./g, (char) => ' '.repeat(char.length)));
  visit(fromMarkdown(body, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }));
  outline.write(text.slice(copied));
  return outline.finish();
}
