import { datePrecision, parseDate, shortYear } from './dates.js';
import { numberPrecision, parseNumber } from './numbers.js';
import { XSD, type Literal } from './terms.js';

export type LiteralKind = 'time' | 'number' | 'text';

const TIME_TYPES = ['date', 'dateTime', 'dateTimeStamp', 'gYear', 'gYearMonth'];
const NUMBER_TYPE = /decimal|integer|double|float|int$|long$|short$|byte$/i;

export function literalKind(datatype: string): LiteralKind {
  const name = datatype.startsWith(XSD) ? datatype.slice(XSD.length) : '';
  return TIME_TYPES.includes(name) ? 'time' : NUMBER_TYPE.test(name) ? 'number' : 'text';
}

export const textLiteral = (label: string): Literal => ({ label, value: label, datatype: `${XSD}string` });

/** The date or number that a label spells, if any. Four digits are a year unless a number is expected. */
export function parseLiteral(label: string, expected?: LiteralKind): Literal | undefined {
  // "Seven" may be a film, and "seven days" is seldom anything else.
  if (label.length > 60 || !(expected === 'number' || /\d|^\p{Ll}[\p{Ll}-]+ \p{Ll}/u.test(label))) return undefined;
  if (expected === 'time' && /^\d{3}$/.test(label)) return shortYear(label);
  return expected === 'number' ? (parseNumber(label) ?? parseDate(label)) : (parseDate(label) ?? parseNumber(label));
}

/** How exact the source was. Undefined for text. */
export function precisionOf(literal: Literal): string | undefined {
  const kind = literalKind(literal.datatype);
  return kind === 'time' ? datePrecision(literal) : kind === 'number' ? numberPrecision(literal) : undefined;
}
