import { passagesOf, type Block } from './passages.js';
import type { Content } from '../reader.js';

/** Text wrapped at a margin has longer lines than this. A shorter one before a capital is a title or a list item. */
const SHORT_LINE = 50;

export function readPlainText(text: string): Content {
  const blocks: Block[] = [];
  const headings: string[] = [];
  let previous = '';
  for (const { 0: line, index } of text.matchAll(/\S(?:.*\S)?/g)) {
    const last = blocks.at(-1);
    const afterBlankLine =
      !last || /(?:\r\n?|\n)[^]*?[\r\n]/.test(text.slice(last.end, index).replaceAll('\r\n', '\n'));
    const startsItem = /^[-*•] /.test(line) || (previous.length < SHORT_LINE && /^[\p{Lu}\d]/u.test(line));
    if (afterBlankLine || startsItem) blocks.push({ start: index, end: index + line.length, headings });
    else last.end = index + line.length;
    previous = line;
  }
  return { passages: passagesOf(text, blocks) };
}
