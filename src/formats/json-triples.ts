import type { Node } from 'jsonc-parser';
import { JsonSyntaxError, parseLocated } from '../runtime/json.js';
import { FactRows } from './fact-rows.js';
import type { Reader } from './reader.js';

/** A list of triples, an object that holds one under `triples`, or a single triple. */
export const readJson: Reader = (text) => {
  const tree = parseLocated(text);
  const named = tree.type === 'object' && tree.children!.find(({ children }) => /^triples$/i.test(children![0].value));
  const list = named ? named.children![1] : tree;
  const rows = new FactRows();
  let [counted, line] = [0, 1];
  for (const node of list.type === 'array' ? list.children! : [list]) {
    line += text.slice(counted, node.offset).split('\n').length - 1;
    counted = node.offset;
    rows.add(valueOf(node, text), { line, start: node.offset, raw: rawOf(node, text) });
  }
  return rows.finish();
};

export const readJsonLines: Reader = (text) => {
  const rows = new FactRows();
  let start = 0;
  for (const [index, raw] of text.split(/\n|\r(?!\n)/).entries()) {
    try {
      const node = raw.trim() ? parseLocated(raw) : undefined;
      if (node) rows.add(valueOf(node, raw), { line: index + 1, start: start + node.offset, raw: rawOf(node, raw) });
    } catch (error) {
      if (!(error instanceof JsonSyntaxError)) throw error;
      rows.reject({ line: index + 1 }, 'it is not one whole JSON object');
    }
    start += raw.length + 1;
  }
  return rows.finish();
};

const rawOf = ({ offset, length }: Node, text: string): string => text.slice(offset, offset + length);

/** Numbers and booleans come back as they were written, since a long number would not survive as a float. */
function valueOf(node: Node, text: string): unknown {
  if (node.type === 'array') return node.children!.map((child) => valueOf(child, text));
  if (node.type !== 'object') return node.type === 'number' || node.type === 'boolean' ? rawOf(node, text) : node.value;
  return Object.fromEntries(node.children!.map(({ children }) => [children![0].value, valueOf(children![1], text)]));
}
