import { datePrecision, parseDate, shortYear } from './dates.js';
import { numberPrecision, parseNumber } from './numbers.js';
import { XSD, type Literal } from './terms.js';

export type LiteralKind = 'time' | 'number' | 'text';

/** The datatype that stands for each kind in a range. */
export const DATATYPES: Record<LiteralKind, string> = {
  time: `${XSD}date`,
  number: `${XSD}decimal`,
  text: `${XSD}string`,
};

/** What people call the kinds. */
export const KIND_NAMES = new Map<string, LiteralKind>([
  ['date', 'time'],
  ['number', 'number'],
  ['text', 'text'],
]);

const INTEGERS =
  'integer nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger long int short byte unsignedLong unsignedInt unsignedShort unsignedByte';
const NAMES = {
  time: 'date dateTime dateTimeStamp gYear gYearMonth',
  number: `decimal double float ${INTEGERS}`,
  text: 'string',
};

export const datatypesOf = (kind: LiteralKind): string[] => NAMES[kind].split(' ').map((name) => XSD + name);

const KINDS = new Map(
  (['time', 'number'] as const).flatMap((kind) => datatypesOf(kind).map((datatype) => [datatype, kind])),
);

export const literalKind = (datatype: string): LiteralKind => KINDS.get(datatype) ?? 'text';

export const textLiteral = (label: string): Literal => ({ label, value: label, datatype: `${XSD}string` });

/** The date or number that a label spells, if any. Four digits are a year unless a number is expected. */
export function parseLiteral(label: string, expected?: LiteralKind): Literal | undefined {
  // "Seven" may be a film, and "seven days" is seldom anything else.
  if (label.length > 60 || !(expected === 'number' || /[\d０-９]|^\p{Ll}[\p{Ll}-]+ \p{Ll}/u.test(label)))
    return undefined;
  if (expected === 'time' && /^\d{3}$/.test(label)) return shortYear(label);
  return expected === 'number' ? (parseNumber(label) ?? parseDate(label)) : (parseDate(label) ?? parseNumber(label));
}

/** How exact the source was. Undefined for text. */
export function precisionOf(literal: Literal): string | undefined {
  const kind = literalKind(literal.datatype);
  return kind === 'time' ? datePrecision(literal) : kind === 'number' ? numberPrecision(literal) : undefined;
}
