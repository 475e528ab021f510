import type { Interval } from '../../graph/interval.js';
import type { Term } from '../../graph/terms.js';
import { rdfTerm } from '../../rdf/terms.js';
import { lineOf, quadOf } from '../../rdf/write.js';
import type { Bound } from './plan.js';

/** The library escapes it, so that no label can change a query. */
export function written(term: Term): string {
  const line = lineOf(quadOf('a:s', 'a:p', term));
  return rdfTerm(term).termType === 'BlankNode' ? 'UNDEF' : line.slice('<a:s> <a:p> '.length, -' .\n'.length);
}

export const decimal = (number: number): string =>
  number.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 });

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

export const group = (head: string, lines: string[], tail = ''): string[] => [
  `${head}{`,
  ...indented(lines),
  `}${tail}`,
];

export const bounded = (expression: string, bounds: Bound[]): string =>
  bounds.map(([comparison, bound]) => `${expression} ${comparison} ${decimal(bound)}`).join(' && ');

export const before = (date: string, limit: string): string =>
  `${date} < "${limit}"${limit.includes('-') ? ` && !STRSTARTS("${limit}", ${date})` : ''}`;

/** Dates compare as text, since a year, a month and a day have different datatypes. */
export function within(variable: string, { from, until }: Interval, isOutside = false): string {
  const date = `STR(${variable})`;
  const sides = isOutside
    ? [from && before(date, from), until && `${date} >= "${until}"`]
    : [from && `${date} >= "${from}"`, until && before(date, until)];
  return sides.filter(Boolean).join(isOutside ? ' || ' : ' && ');
}

export const isDate = (variable: string): string =>
  `DATATYPE(${variable}) IN (xsd:date, xsd:dateTime, xsd:dateTimeStamp, xsd:gYear, xsd:gYearMonth)`;
