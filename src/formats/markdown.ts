import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { passagesOf, type Block } from './passages.js';
import { Unreadable, type Reader } from './reader.js';

const FRONT_MATTER = /^---\r?\n[\w-]+:[^]*?\n---(?=\r?\n)/;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){64}/m;

const textOf = (node: Nodes): string =>
  'children' in node ? node.children.map(textOf).join('') : 'value' in node ? node.value : '';

/** Paragraphs and list items, each under its headings. Code blocks and front matter state no facts. */
export const readMarkdown: Reader = (text) => {
  if (TOO_DEEP.test(text)) throw new Unreadable('its lists or quotes are nested more than 63 deep');
  const blocks: Block[] = [];
  const outline: string[] = [];
  let headings: string[] = [];
  function visit(node: Nodes): void {
    if (node.type === 'heading') {
      outline.length = node.depth - 1;
      headings = [...outline.filter(Boolean), (outline[node.depth - 1] = textOf(node))];
    } else if (node.type === 'paragraph' || (node.type === 'html' && !node.value.startsWith('<!--'))) {
      blocks.push({ start: node.position!.start.offset!, end: node.position!.end.offset!, headings });
    } else if ('children' in node) {
      node.children.forEach(visit);
    }
  }
  // Blanks take the front matter's place, so that offsets still count from the file's start.
  visit(fromMarkdown(text.replace(FRONT_MATTER, (matter) => matter.replace(/./g, (char) => ' '.repeat(char.length)))));
  return passagesOf(text, blocks);
};
