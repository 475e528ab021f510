import { cleanLabel } from '../../graph/extraction.js';

const ITEM = /(?:\\[^]?|[^\\;|\r\n])+/g;
const SPELLING = /(?:\\[^]?|[^\\=])+/g;

const escaped = (value: unknown): string => cleanLabel(String(value)).replace(/[\\;|=]/g, '\\$&');

const unescaped = (text: string): string => cleanLabel(text.replace(/\\([\\;|=])/g, '$1'));

/** A JSON value as a cell. The items of a list stay whole, and those of an inner list are spellings. */
export function listCell(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value !== null && !Array.isArray(value)) return escaped(JSON.stringify(value));
  return (value ?? []).map((item) => [item ?? []].flat().map(escaped).join('=')).join(';');
}

export const itemsIn = (cell: string): string[] => (cell.match(ITEM) ?? []).map(unescaped).filter(Boolean);

/** "IBM = Big Blue; Apple" is two answers, the first in two spellings. */
export const answersIn = (cell: string): string[][] =>
  (cell.match(ITEM) ?? [])
    .map((item) => (item.match(SPELLING) ?? []).map(unescaped).filter(Boolean))
    .filter(({ length }) => length > 0);
