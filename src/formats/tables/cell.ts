import { cleanLabel } from '../../graph/extraction.js';

const MISSING = /^(?:[-–—?]+|N\/?A|n\/a|n\.a\.|NULL|null|NaN|#[A-Z/0]+[!?]?)$/;
/** Addresses, flags, codes with a leading zero, and whole sentences name nothing. */
const TEXT = /^(?:https?:\/\/\S+|[^\s@]+@\S+|true|false|yes|no|[+0]\d[\d ()/-]*)$|^.{150}/i;
const CODES =
  /\b(?:id|code|phone|telephone|fax|zip|postcode|sku|isbn|ref|no|nr|version|notes?|comments?|remarks?|description)\.?$/;

/** A column's name in lower case, with spaces between its words. */
export const nameOf = (header: string): string =>
  cleanLabel(header.replace(/(?<=\p{Ll}{2})(?=\p{Lu})|_/gu, ' '))
    .toLowerCase()
    .replace(/ ?[:*]$/, '');

/** Empty if the cell states nothing. */
export function statedIn(cell = ''): string {
  const value = cleanLabel(cell);
  return MISSING.test(value) ? '' : value;
}

export const holdsCodes = (name: string): boolean => CODES.test(name);

export const isPlainText = (value: string): boolean => TEXT.test(value) && !/^\d\d?[-/]\d\d?[-/]\d+$/.test(value);
