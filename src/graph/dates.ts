import { XSD, type Literal } from './terms.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const DATE_FORMS = [
  /^(?<year>1\d{3}|20\d\d)$/,
  /^(?<year>\d{4})-(?<month>0[1-9]|1[0-2])$/,
  /^\+?(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?z?)?$/,
  /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[ -])?(?<month>[a-z]{3,9})\.?(?: ?,)?[ -](?<year>\d{3,4})$/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?(?: ?, ?| )(?<year>\d{3,4})$/,
];

const NUMERIC_DATE = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;

const NO_CENTURY = /^(?:\d\d?\/\d\d?\/|\d\d\.\d\d\.|\d\d?-[a-z]{3}-)\d\d$/i;
const WITH_TIME = /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;

/** True for a date such as 03/04/2020, which countries read differently, or 3/14/20. */
export function isAmbiguousDate(label: string): boolean {
  const [first, second] = NUMERIC_DATE.exec(label)?.slice(1).map(Number) ?? [];
  return (first !== second && first <= 12 && second <= 12) || NO_CENTURY.test(label);
}

/** Which comes first in a date such as 25/12/2020, if its own numbers prove it. */
export function dayOrMonthFirst(label: string): 'day' | 'month' | undefined {
  const [first, second] = NUMERIC_DATE.exec(label)?.slice(1).map(Number) ?? [];
  return first > 12 && second <= 12 ? 'day' : second > 12 && first <= 12 ? 'month' : undefined;
}

/** An ambiguous date as YYYY-MM-DD, once its order is known. */
export function withOrder(label: string, first: 'day' | 'month'): string | undefined {
  const [, a, b, year] = NUMERIC_DATE.exec(label) ?? [];
  return year && dateLiteral(label, year, Number(first === 'day' ? b : a), Number(first === 'day' ? a : b))?.value;
}

export const shortYear = (label: string): Literal | undefined => dateLiteral(label, label.padStart(4, '0'));

const DECADE = /^(?:the )?((?:1\d|20)\d0)['’]?s$/i;
const CENTURY = /^(?:the )?(\d\d?)(?:st|nd|rd|th)[ -]century$/i;

export const datePrecision = ({ value, unit }: Literal): string =>
  unit?.toUpperCase() ?? ['YEAR', 'MONTH', 'DAY'][value.slice(0, 10).split('-').length - 1];

/** A decade or a century is its first year, with the span as its unit, so that it equals no single year. */
export function parseDate(label: string): Literal | undefined {
  const [decade, century] = [DECADE, CENTURY].map((form) => form.exec(label)?.[1]);
  if (decade || Number(century)) {
    const value = decade ?? String((Number(century) - 1) * 100 + 1).padStart(4, '0');
    return { label, value, datatype: `${XSD}gYear`, unit: decade ? 'decade' : 'century' };
  }
  const numeric = NUMERIC_DATE.exec(label);
  if (numeric) {
    const [month, day] = [Number(numeric[1]), Number(numeric[2])].sort((a, b) => a - b);
    return isAmbiguousDate(label) ? undefined : dateLiteral(label, numeric[3], month, day);
  }
  const parts = DATE_FORMS.map((form) => form.exec(label.toLowerCase())?.groups).find(Boolean);
  if (!parts) return momentOf(label);
  const month = parts.month ? Number(parts.month) || MONTHS.findIndex((name) => name.startsWith(parts.month)) + 1 : NaN;
  return month === 0 ? undefined : dateLiteral(label, parts.year.padStart(4, '0'), month, Number(parts.day));
}

function momentOf(label: string): Literal | undefined {
  const [, day, time, seconds = ':00', zone = ''] = WITH_TIME.exec(label) ?? [];
  return day && parseDate(day)
    ? { label, value: `${day}T${time}${seconds}${zone}`, datatype: `${XSD}dateTime` }
    : undefined;
}

function dateLiteral(label: string, year: string, month = NaN, day = NaN): Literal | undefined {
  const parts = [year, ...[month, day].filter((part) => !isNaN(part)).map((part) => String(part).padStart(2, '0'))];
  const value = parts.join('-');
  // A day that does not exist, such as 31 February, comes back as another day.
  if (!new Date(value).toJSON()?.startsWith(value)) return undefined;
  return { label, value, datatype: XSD + ['gYear', 'gYearMonth', 'date'][parts.length - 1] };
}
