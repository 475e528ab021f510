import { shifted, type Interval } from '../../graph/interval.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { measuredIn, type Bound, type Link, type Plan, type Qualified, type Things } from './plan.js';

const EITHER = new Intl.ListFormat('en', { type: 'disjunction' });
const COMPARISONS = { '<': 'under', '<=': 'at most', '=': 'exactly', '>=': 'at least', '>': 'over' };
const TYPES_SHOWN = 4;

/** Years have no separator. */
export const amountText = (value: number | string, unit?: string): string =>
  Number(value).toLocaleString('en', {
    maximumFractionDigits: Math.abs(Number(value)) < 1 ? 6 : 2,
    useGrouping: 'min2' as never,
  }) + (unit ? ` ${unit}` : '');

const boundsText = (bounds: Bound[], unit?: string): string =>
  bounds.map(([comparison, bound]) => `${COMPARISONS[comparison]} ${amountText(bound, unit)}`).join(' and ');

function intervalText({ from, until }: Interval): string {
  const day = (period: string): string => shifted(`${period}-01-01`.slice(0, 10), {});
  if (!until) return `from ${day(from!)} on`;
  return from ? `from ${day(from)} to ${shifted(day(until), { days: -1 })}` : `before ${day(until)}`;
}

/** A plan in the graph's own terms, so that a reader can tell whether the question was understood. */
export function readingOf({ kind, things, ranking }: Plan, snapshot: Snapshot): string {
  const name = (iri: string): string => `"${snapshot.labelOf(iri)}"`;
  function thingsText({ types, oneOf, dates, numbers, isOutside, links }: Things): string {
    const tests = [
      dates && (dates.from ?? dates.until) && intervalText(dates),
      numbers && boundsText(numbers.bounds, numbers.unit),
    ];
    const kinds =
      types &&
      EITHER.format([...types.slice(0, TYPES_SHOWN).map(name), ...(types.length > TYPES_SHOWN ? ['others'] : [])]);
    const own = [
      oneOf && EITHER.format(oneOf.map((term) => snapshot.labelOfTerm(term))),
      kinds && `${oneOf ? '' : 'things '}of type ${kinds}`,
      isOutside && 'not',
      ...tests,
    ].filter(Boolean);
    if (links.length === 0) return own.join(' ');
    return `${own.join(' ') || 'things'} ${links.map(linkText).join(', and ')}`;
  }
  function valueText({ to }: Qualified): string {
    const text = thingsText(to);
    return to.links.length > 0 ? ` (${text})` : text && ` ${text}`;
  }
  function linkText(link: Link): string {
    const { predicate, isBackward, isAbsent, qualifiers, held, heldOn, count } = link;
    const head = isBackward
      ? `that are ${isAbsent ? 'not ' : ''}${name(predicate)} of${valueText(link) || ' something'}`
      : `with ${isAbsent ? 'no ' : valueText(link) ? '' : 'some '}${name(predicate)}${valueText(link)}`;
    return [
      head,
      ...qualifiers.map((one) => `[${name(one.predicate)}${valueText(one)}]`),
      held && `at some time ${intervalText(held)}`,
      heldOn && `on ${heldOn}`,
      count && `(${boundsText(count)} of them)`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  const [subject, measure] = [thingsText(things), measuredIn(things)];
  if (kind === 'YES_NO' && !ranking) return `Whether the graph has ${subject}.`;
  if (kind === 'LIST') return `The list of ${subject}.`;
  if (kind === 'COUNT') return `The number of ${subject}.`;
  const measured = name(measure!.predicate);
  if (kind !== 'RANKING' && kind !== 'YES_NO') return `The ${kind.toLowerCase()} of ${measured}, over ${subject}.`;
  const { by, isDescending, limit, candidate } = ranking!;
  const order = measure!.to.dates ? ['earliest', 'latest'] : ['lowest', 'highest'];
  const key = {
    VALUE: measured,
    COUNT: 'number of those',
    SUM: `sum of ${measured}`,
    AVERAGE: `average ${measured}`,
  }[by];
  const first = `${candidate ? `Whether ${snapshot.labelOfTerm(candidate)} is among the` : 'The'} first ${limit! > 1 ? `${limit} ` : ''}of`;
  return `${limit ? first : 'All'} ${subject}, by ${order[Number(isDescending)]} ${key}.`;
}
