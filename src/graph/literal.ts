import type { Literal } from './terms.js';

export const XSD = 'http://www.w3.org/2001/XMLSchema#';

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
  if (!/\d/.test(label) || label.length > 60) return undefined;
  if (expected === 'time' && /^\d{3}$/.test(label)) return dateLiteral(label, label.padStart(4, '0'));
  return expected === 'number' ? (parseNumber(label) ?? parseDate(label)) : (parseDate(label) ?? parseNumber(label));
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const DATE_FORMS = [
  /^(?<year>1\d{3}|20\d\d)$/,
  /^(?<year>\d{4})-(?<month>0[1-9]|1[0-2])$/,
  /^\+?(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?z?)?$/,
  /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[ -])?(?<month>[a-z]{3,9})\.?(?: ?,)?[ -](?<year>\d{3,4})$/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?(?: ?, ?| )(?<year>\d{3,4})$/,
];

const NUMERIC_DATE = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;

/** True for a date such as 03/04/2020, which countries read differently. */
export function isAmbiguousDate(label: string): boolean {
  const [first, second] = NUMERIC_DATE.exec(label)?.slice(1).map(Number) ?? [];
  return first !== second && first <= 12 && second <= 12;
}

function parseDate(label: string): Literal | undefined {
  const numeric = NUMERIC_DATE.exec(label);
  if (numeric) {
    const [month, day] = [Number(numeric[1]), Number(numeric[2])].sort((a, b) => a - b);
    return isAmbiguousDate(label) ? undefined : dateLiteral(label, numeric[3], month, day);
  }
  const parts = DATE_FORMS.map((form) => form.exec(label.toLowerCase())?.groups).find(Boolean);
  if (!parts) return undefined;
  const month = parts.month ? Number(parts.month) || MONTHS.findIndex((name) => name.startsWith(parts.month)) + 1 : NaN;
  return month === 0 ? undefined : dateLiteral(label, parts.year.padStart(4, '0'), month, Number(parts.day));
}

function dateLiteral(label: string, year: string, month = NaN, day = NaN): Literal | undefined {
  const parts = [year, ...[month, day].filter((part) => !isNaN(part)).map((part) => String(part).padStart(2, '0'))];
  const value = parts.join('-');
  // A day that does not exist, such as 31 February, comes back as another day.
  if (!new Date(value).toJSON()?.startsWith(value)) return undefined;
  return { label, value, datatype: XSD + ['gYear', 'gYearMonth', 'date'][parts.length - 1] };
}

const SCALES: Record<string, number> = { thousand: 3, million: 6, billion: 9, trillion: 12 };
const UNITS =
  '%|per ?cent|[kcm]?m|[km]?g|km2|km²|ha|ft|mi|lbs?|[kmg]wh?|°[cf]|usd|eur|gbp|feet|inches|' +
  '(?:square )?(?:(?:kilo|centi)?met(?:re|er)|mile)s?|' +
  '(?:acre|hectare|tonne|ton|kilogram|pound|dollar|euro|second|minute|hour|day|week|month|year)s?';
const NUMBER = new RegExp(
  `^(?<currency>(?:us)?[$€£¥])? ?(?<sign>[-−])?(?<whole>0|[1-9]\\d{0,2}(?:,\\d{3})+|[1-9]\\d*)(?:\\.(?<fraction>\\d+))?` +
    `(?: (?<scale>${Object.keys(SCALES).join('|')}))?(?:(?: |(?=%))(?<unit>${UNITS}))?$`,
  'i',
);

/** "3,5" and "1.234,5" cannot be read with a comma between thousands. */
const DECIMAL_COMMA = /(?<![\d.,])(?:\d+,(?:\d\d?|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3})+,\d+)(?![\d.,])/;

const SPACED_THOUSANDS = /(?<=(?<!\d)\d{1,3})[ '’](?=\d{3}(?!\d))/g;

const swapSeparators = (number: string): string => number.replaceAll('.', '').replace(',', '.');

function parseNumber(label: string): Literal | undefined {
  const parts = NUMBER.exec(label.replace(SPACED_THOUSANDS, '').replace(DECIMAL_COMMA, swapSeparators))?.groups;
  if (!parts) return undefined;
  // The point moves within the digits, since a float would round a long number.
  const shift = SCALES[parts.scale?.toLowerCase()] ?? 0;
  const digits = (parts.fraction ?? '').padEnd(shift, '0');
  const whole = BigInt(parts.whole.replaceAll(',', '') + digits.slice(0, shift));
  const fraction = digits.slice(shift).replace(/0+$/, '');
  const unit = parts.currency ?? parts.unit?.replace(/^per ?cent$/i, '%');
  return {
    label,
    value: `${parts.sign ? '-' : ''}${whole}${fraction && `.${fraction}`}`,
    datatype: XSD + (fraction ? 'decimal' : 'integer'),
    ...(unit && { unit }),
  };
}
