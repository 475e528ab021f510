import { LEGAL_FORM } from '../../graph/proper-names.js';
import type { Mention } from '../../graph/terms.js';

/** Equal for names that differ only in case, spacing, punctuation or "the". What stands between digits, or before one, counts. */
export const mergeKey = (label: string): string =>
  label
    .replace(/^the /, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d)[\s\p{P}]+(?=\d)|^-(?=\d)|[#%]|([\s\p{P}])/gu, (kept, dropped) => (dropped ? '' : kept)) || label;

/** Within a document, "This Agreement" is "the Agreement". */
export const localKey = (label: string): string => mergeKey(label.replace(/^(?:the|this|our) /i, ''));

/** Equal for mentions that may be one entity, going by name alone. */
export const namesakeKey = ([label, , scope]: Mention): string =>
  `${scope}\n${scope ? localKey(label) : mergeKey(label)}`;

/** Equal unless two names differ in a number, as "Tank 9" and "Tank 91" do, or a father and his son. */
export const numbersIn = (label: string): string => String(label.match(/\d+|\b[IVX]+\b(?!\.)|\b[JS]r\b/g));

const FORM = new RegExp(`(?:\\s?,? ${LEGAL_FORM}\\.?)+$`);

export const withoutLegalForm = (label: string): string => label.replace(FORM, '');
