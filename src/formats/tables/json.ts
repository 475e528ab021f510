import type { Node } from 'jsonc-parser';
import { Numbering } from '../../runtime/collections.js';
import { parseLocated } from '../../runtime/json.js';
import { lineBreaks, Unreadable } from '../../runtime/text-file.js';
import type { Content } from '../reader.js';
import { assertionsOfLine, isExportedLine } from './exported-line.js';
import { extrasAmong } from './extra-columns.js';
import { BadRow } from './bad-row.js';
import { FactRows } from './fact-rows.js';
import type { Place, Row } from './place.js';
import { readThings } from './things.js';
import { columnsOf, factOf, requiredAmong, valuesOf } from './triple-row.js';

export interface Item extends Place {
  value: unknown;
}

const MAX_NESTING = 64;

export const readJson = (text: string): Content => readItems(itemsOfJson(text), new FactRows());

export function readJsonLines(text: string): Content {
  const found = new FactRows();
  return readItems(itemsOfLines(text, found), found);
}

/** A list of records, an object that holds one such list, or a single record. */
export function itemsOfJson(text: string): Item[] {
  const tree = parseLocated(text);
  const members = tree.type === 'object' ? tree.children!.map(({ children }) => children!) : [];
  const lists = members.filter(
    ([key, value]) =>
      value.type === 'array' && value.children![0]?.type === 'object' && !/^qualifiers$/i.test(key.value),
  );
  const list =
    (members.find(([key]) => /^triples$/i.test(key.value)) ?? (lists.length === 1 ? lists[0] : undefined))?.[1] ?? tree;
  let [counted, line] = [0, 1];
  return (list.type === 'array' ? list.children! : [list]).map((node): Item => {
    line += lineBreaks(text.slice(counted, node.offset));
    counted = node.offset;
    return { value: valueOf(node, text), line, start: node.offset, raw: rawOf(node, text) };
  });
}

export function itemsOfLines(text: string, found: FactRows): Item[] {
  const items: Item[] = [];
  let start = 0;
  for (const [index, raw] of text.split(/\n|\r(?!\n)/).entries()) {
    const line = index + 1;
    found.attempt({ line }, () => {
      try {
        const node = raw.trim() ? parseLocated(raw) : undefined;
        if (node) items.push({ value: valueOf(node, raw), line, start: start + node.offset, raw: rawOf(node, raw) });
      } catch (error) {
        throw error instanceof Unreadable ? new BadRow('it is not one whole JSON object') : error;
      }
    });
    start += raw.length + 1;
  }
  return items;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function readItems(items: Item[], found: FactRows): Content {
  const isThing = ({ value }: Item): boolean =>
    isRecord(value) && !isExportedLine(value) && requiredAmong(columnsOf(Object.keys(value))).length < 2;
  if (items.every(isThing)) {
    readThings(...tableOf(items), found);
    return found.finish();
  }
  for (const item of items) {
    found.attempt(item, () => {
      if (isRecord(item.value) && isExportedLine(item.value)) found.assertions.push(...assertionsOfLine(item.value));
      else readTriple(item, found);
    });
  }
  return found.finish();
}

function readTriple(item: Item, found: FactRows): void {
  if (!isRecord(item.value)) throw new BadRow('it is not an object');
  const [keys, cells] = [Object.keys(item.value), Object.values(item.value)];
  const columns = columnsOf(keys);
  const fact = factOf(valuesOf(columns, cells), item);
  if (columns.includes(undefined))
    for (const at of extrasAmong(keys, columns)) found.extras.add(fact, keys[at], cells[at], item);
  found.add(fact, item);
}

/** A nested key is a column called by its path, and each item of a list is one more column of the list's name. */
function tableOf(items: Item[]): [header: string[], rows: Row[]] {
  const columns = new Numbering<string>();
  const rows = items.map(({ value: record, ...place }): Row => {
    const cells: string[] = [];
    function add(value: unknown, name: string, key: string): void {
      if (typeof value === 'string') cells[columns.add(key, name)] = value;
      else if (Array.isArray(value)) value.forEach((item, at) => add(item, name, `${key}\n${at}`));
      else if (isRecord(value))
        for (const [part, inner] of Object.entries(value)) add(inner, `${name} ${part}`, `${key}\n${part}`);
    }
    add(record, '', '');
    return { ...place, cells: Array.from(cells, (cell) => cell ?? '') };
  });
  return [columns.values, rows];
}

const rawOf = ({ offset, length }: Node, text: string): string => text.slice(offset, offset + length);

/** Numbers and booleans come back as they were written, since a long number would not survive as a float. */
function valueOf(node: Node, text: string, depth = 0): unknown {
  if (depth > MAX_NESTING) throw new Unreadable(`its values are nested more than ${MAX_NESTING} deep`);
  if (node.type === 'array') return node.children!.map((child) => valueOf(child, text, depth + 1));
  if (node.type !== 'object') return node.type === 'number' || node.type === 'boolean' ? rawOf(node, text) : node.value;
  const record: Record<string, unknown> = {};
  for (const { children } of node.children!)
    if (children![0].value !== '__proto__') record[children![0].value] = valueOf(children![1], text, depth + 1);
  return record;
}
