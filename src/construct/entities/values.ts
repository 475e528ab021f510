import { isAmbiguousDate } from '../../graph/dates.js';
import type { RawQualifier } from '../../graph/extraction.js';
import { parseLiteral, textLiteral, type LiteralKind } from '../../graph/literal.js';
import type { Literal } from '../../graph/terms.js';
import type { Predicate } from '../../ontology/ontology.js';
import { everydayKinds } from '../everyday-kinds.js';

export type End = Pick<RawQualifier, 'object' | 'objectType' | 'isText'>;

const TIME_TYPE = /\b(?:date|year|time|month|day|century|period)$/i;
const NUMBER_TYPE = /\b(?:number|quantity|amount|integer|decimal|percentage|count|money|measurement)$/i;

/** Undefined for a thing. "1917" is a year, unless it is typed as a film or, with nothing else to go by, facts are stated about it. */
export function valueOf(
  { object: label, objectType: type, isText }: End,
  { literals, takesThings }: Predicate,
  isSubject: boolean,
): Literal | undefined {
  const stated: LiteralKind | undefined = TIME_TYPE.test(type ?? '')
    ? 'time'
    : NUMBER_TYPE.test(type ?? '')
      ? 'number'
      : undefined;
  const expected = literals.length === 1 && !takesThings ? literals[0] : stated;
  if (isText || expected === 'text') return textLiteral(label);
  const isThing = type ? everydayKinds(type).some((kind) => kind !== 'concept') : isSubject;
  const literal = expected || !isThing ? parseLiteral(label, expected) : undefined;
  // Where a range allows text and things alike, a name is a thing only if something says so.
  const isPlain = literals.includes('text') && !(takesThings && (type || isSubject));
  return literal ?? (isPlain || isAmbiguousDate(label) ? textLiteral(label) : undefined);
}
