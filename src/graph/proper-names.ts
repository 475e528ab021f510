import { isFunctionWord } from './words.js';

const WORD = String.raw`[\p{Lu}\d][\p{L}\p{M}\d&'’.-]*`;
const LINK = '(?:of|the|for|de|la|van|von|der|du|&|and(?= (?:Sons?|Co|Company|Partners)\\b))';

/** What a company's name may end in. */
export const LEGAL_FORM =
  '(?:Inc|Incorporated|Ltd|Limited|LLC|LLP|L\\.?P|PLC|plc|Corp|Corporation|Co|GmbH|AG|S\\.?A|N\\.?V|B\\.?V|AB|AS|ASA|Oy|SpA|Pty|KG)';

/** A run of capitalised words, as the source of a regular expression with the flag `u`. */
export const PROPER_NAME = `${WORD}(?: (?:${LINK} ){0,2}${WORD}){0,9}(?:,? ${LEGAL_FORM}\\b\\.?)?`;

const LEADING = new RegExp(`^${PROPER_NAME}`, 'u');

/** The name that a sentence begins with. */
export function leadingName(sentence: string): string | undefined {
  const name = LEADING.exec(sentence)?.[0];
  return name && !isFunctionWord(name.split(' ')[0].toLowerCase()) ? name : undefined;
}
