import { during, shifted, startOf, today, type Interval } from '../../../graph/interval.js';
import type { Literal } from '../../../graph/terms.js';
import { factorBetween, isCurrency, rounded, unitMeant } from '../../../graph/units.js';
import { unique } from '../../../runtime/collections.js';
import { kindOf } from '../census.js';
import type { Bound, Things } from '../plan.js';
import { numberIn, Trace } from '../trace.js';
import { BEGINNINGS, degreeOf } from './degrees.js';
import type { Schema } from './schema.js';
import type { Comparison, Measure, Quantity, Sense, Test } from './sketch.js';
import { fitsUnit, kindsAt, unitInName, unitsAt } from './way-ends.js';
import { thingsAlong, type Way } from './ways.js';

/** What a test or a measure comes to at the end of one way. */
export interface Condition extends Pick<Things, 'dates' | 'unsure' | 'numbers'> {
  held?: Interval;
  /** It counts the things there. Empty for a measure. */
  count?: Bound[];
  sense?: Sense;
  /** The values there have the question's unit. */
  hasUnit?: boolean;
  references?: string[];
}
const TURNED: Record<Comparison, Comparison> = { '<': '>', '<=': '>=', '=': '=', '>=': '<=', '>': '<' };

function boundsAt(way: Way, comparisons: Test['comparisons'], schema: Schema): Condition | undefined {
  const use = schema.census.uses.get(way.steps.at(-1)!.predicate)!;
  const units = unique([
    ...unitsAt(way, schema),
    ...(way.qualifier ? use.qualifiers.get(way.qualifier)! : use.values).units,
  ]);
  const implied = unitInName(way, schema);
  const converted = ({ value, unit }: Quantity['amounts'][0], stated: string | undefined): number | undefined => {
    const own = stated ?? implied;
    // Money with no currency is taken to be in the asker's. A length with no unit may be in any.
    if (!unit || (!own && isCurrency(unit))) return value;
    const meant = unitMeant(unit, own);
    return meant === undefined ? undefined : rounded(value * factorBetween(meant, own)!);
  };
  for (const unit of units) {
    const values = comparisons.map(([, { amounts }]) =>
      amounts.map((amount) => converted(amount, unit)).find((one) => one !== undefined),
    );
    if (values.includes(undefined) || (unit === undefined && unitsAt(way, schema)[0] !== undefined)) continue;
    const hasUnit = comparisons.some(([, { amounts }]) =>
      amounts.some((one) => one.unit && fitsUnit(way, one.unit, schema)),
    );
    return { numbers: { unit, bounds: comparisons.map(([comparison], at) => [comparison, values[at]!]) }, hasUnit };
  }
  return undefined;
}

function intervalOf(comparisons: Test['comparisons']): Interval | undefined {
  const interval: Interval = {};
  for (const [comparison, { dates }] of comparisons) {
    if (!dates) return undefined;
    if (!comparison.includes('<')) interval.from = comparison === '>' ? dates.until : dates.from;
    if (!comparison.includes('>')) interval.until = comparison === '<' ? dates.from : dates.until;
  }
  return interval;
}

/** For years that a graph has as plain numbers. None if the interval cuts a year. */
function inYears({ from, until }: Interval): Bound[][] {
  const bounds: Bound[] = [
    ['>=', Number(from)],
    ['<', Number(until)],
  ];
  return [from, until].some((end) => end?.includes('-')) ? [] : [bounds.filter(([, year]) => !Number.isNaN(year))];
}

/** "Older than 30", as the year in which a thing of that age began. */
function asAge(quantity: Quantity): Quantity {
  const [{ value, unit = 'year' } = { value: NaN }] = quantity.amounts;
  if (quantity.dates || unit !== 'year' || !Number.isInteger(value) || value > 999) return quantity;
  const [from, until] = [value + 1, value].map((years) => startOf(shifted(today(), { years: -years, days: 1 })));
  return { amounts: [], dates: { from, until } };
}

/** The test, with the named thing's one value in its place. */
function resolved(
  test: Test,
  way: Way,
  isCount: boolean,
  schema: Schema,
): (Test & Pick<Condition, 'references'>) | undefined {
  if (!test.reference) return test;
  const { nodes, keys } = schema.snapshot;
  const things = thingsAlong(way, { isMeasured: true, links: [] });
  const found = test.reference
    .map((node) => new Trace(schema, new Set()).of(things, node).measured)
    .filter(({ length }) => length > 0);
  const ends = unique(found.flat().map(({ node }) => node));
  if (found.length !== 1 || (!isCount && ends.length !== 1)) return undefined;
  const value = nodes[ends[0]] as Literal;
  const number = isCount ? ends.length : numberIn(value, value.unit);
  const quantity: Quantity = {
    amounts: number === undefined ? [] : [{ value: number, unit: isCount ? undefined : value.unit }],
    dates: !isCount && ['date', 'year'].includes(kindOf(value)) ? during(value.value) : undefined,
  };
  return {
    ...test,
    comparisons: [[test.comparisons[0][0], quantity]],
    references: found[0].slice(0, 10).map(({ triple }) => keys[triple]),
  };
}

/** The ways in which a test can hold at the end of a way. */
export function conditionsOfTest(given: Test, way: Way, schema: Schema): Condition[] {
  const { isNumber, isDate, isYear, isThing } = kindsAt(way, schema);
  const test = resolved(given, way, isThing, schema);
  if (!test) return [];
  const { of, references } = test;
  // People who are "under 25" are that young.
  const isAge =
    isDate &&
    of === 'number' &&
    schema.namesOf(way.steps.at(-1)!.predicate)[0].some((word) => /^(?:birth|born|dob)/.test(word));
  const degree = test.degree ?? (isAge ? degreeOf('older', 'er') : undefined);
  return (degree?.senses ?? [undefined]).flatMap((sense): Condition[] => {
    const comparisons = test.comparisons.map(([comparison, quantity]): Test['comparisons'][0] => [
      sense?.rises === false ? TURNED[comparison] : comparison,
      sense?.of === 'date' ? asAge(quantity) : quantity,
    ]);
    const kind =
      sense?.of ??
      of ??
      (/^(?:in|during|from|as)$/.test(test.lead ?? '') && test.comparisons[0][1].dates ? 'date' : undefined);
    const dates = kind === 'number' ? undefined : intervalOf(comparisons);
    if (way.isHeld) return dates && !sense ? [{ held: dates }] : [];
    const bound = references && comparisons[0][1].dates;
    const unsure = bound && bound.from.length < 10 && bound.until.length < 10 ? bound : undefined;
    if (dates && isDate) return [{ dates, unsure, sense, references }];
    const plain = comparisons.map(([comparison, { amounts }]): Bound => [
      comparison,
      amounts.find(({ unit }) => !unit)?.value ?? NaN,
    ]);
    const isPlain = plain.every(([, value]) => Number.isInteger(value));
    if (kind === 'date')
      return isNumber && isYear && dates
        ? inYears(dates).map((bounds) => ({ numbers: { bounds }, sense, references }))
        : [];
    if (isThing && !isNumber) return isPlain && (degree?.counts ?? !degree) ? [{ count: plain, references }] : [];
    const condition = isNumber ? boundsAt(way, comparisons, schema) : undefined;
    return condition ? [{ ...condition, sense, references }] : [];
  });
}

export function conditionsOfMeasure({ degree, senses, aggregate }: Measure, way: Way, schema: Schema): Condition[] {
  const { isNumber, isDate, isYear, isThing } = kindsAt(way, schema);
  const numbers = { unit: unitsAt(way, schema)[0], bounds: [] };
  const [name] = schema.namesOf(way.qualifier ?? way.steps.at(-1)!.predicate);
  const isTime =
    isYear && name.some((word) => BEGINNINGS.includes(word) || /^(?:year|date|time|since|until|from|to)$/.test(word));
  if (way.isHeld || (isTime && (aggregate === 'SUM' || degree?.counts))) return [];
  if (isThing && !isNumber && !isDate)
    return (degree ? degree.counts && aggregate !== 'AVERAGE' : aggregate === 'COUNT')
      ? [{ count: [], sense: degree?.senses[0] }]
      : [];
  if (!degree) return isNumber ? [{ numbers, sense: senses?.findLast(({ of }) => of === 'number') }] : [];
  return degree.senses.flatMap((sense): Condition[] => {
    if (sense.of === 'number')
      return isNumber && !(isDate && sense.usual.length + sense.possible.length > 1) ? [{ numbers, sense }] : [];
    return aggregate ? [] : isDate ? [{ dates: {}, sense }] : isNumber && isYear ? [{ numbers, sense }] : [];
  });
}
