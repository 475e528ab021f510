import { unitNamed } from '../../../graph/numbers.js';
import type { Literal } from '../../../graph/terms.js';
import { factorBetween, isCurrency } from '../../../graph/units.js';
import { identifierWords } from '../../../graph/words.js';
import { groupBy, maxBy } from '../../../runtime/collections.js';
import { kindOf } from '../census.js';
import type { Things } from '../plan.js';
import { numberIn } from '../trace.js';
import type { Schema } from './schema.js';
import { endsOf, type Way } from './ways.js';

const FAR = 3;

export function kindsAt(
  way: Way,
  { snapshot, census }: Schema,
): Record<'isNumber' | 'isDate' | 'isYear' | 'isThing', boolean> {
  const ends = endsOf(way).map((node) => snapshot.nodes[node]);
  const kinds = new Set(ends.map(kindOf));
  const use = census.uses.get(way.steps.at(-1)!.predicate)!;
  const all = (way.qualifier ? use.qualifiers.get(way.qualifier)! : use.values).kinds;
  const isYear = ends.every(
    (end) => kindOf(end) !== 'thing' && /^[12]\d{3}$/.test((end as Literal).value) && !(end as Literal).unit,
  );
  return {
    isNumber: kinds.has('number') || (kinds.has('year') && !all.has('date')),
    isDate: kinds.has('date') || (kinds.has('year') && !all.has('number')),
    isYear,
    isThing: !way.qualifier && (kinds.has('thing') || kinds.has('text')),
  };
}

/** The units of the numbers at a way's end, the most used first. */
export function unitsAt(way: Way, { snapshot }: Schema): (string | undefined)[] {
  const numbers = endsOf(way)
    .map((node) => snapshot.nodes[node])
    .filter((node) => ['number', 'year'].includes(kindOf(node)));
  return [...groupBy(numbers, (node) => (node as Literal).unit)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([unit]) => unit);
}

/** As `weightKg` has one. */
export function unitInName(way: Way, schema: Schema): string | undefined {
  const label = schema.snapshot.labelOf(way.qualifier ?? way.steps.at(-1)!.predicate);
  const name = identifierWords(label.replace(/\bmW/, 'mw'));
  // The capital in `weightMg` only begins a word.
  const cased = label.replace(/(?<=\p{Ll}{2})\p{Lu}(?!\p{Lu})/gu, (capital) => capital.toLowerCase());
  const spellings = [name.slice(-2).join(' '), ...name.toReversed()];
  return name.includes('age') ? 'year' : spellings.map((word) => unitNamed(word, cased)).find(Boolean);
}

/** Whether the values at a way's end are of the kind that a unit measures. */
export const fitsUnit = (way: Way, unit: string, schema: Schema): boolean =>
  [...unitsAt(way, schema), unitInName(way, schema)].some(
    (own) => own && (factorBetween(unit, own) || (isCurrency(unit) && isCurrency(own))),
  );

/** The unit that most of the measured facts have, once it is known which those are. */
export function commonUnit(nodes: number[], { snapshot }: Schema): string | undefined {
  const numbers = nodes.map((node) => snapshot.nodes[node]).filter((node) => ['number', 'year'].includes(kindOf(node)));
  return maxBy(
    groupBy(numbers, (node) => (node as Literal).unit),
    ([, all]) => all.length,
  )?.[0];
}

/** The bounds are far off all the numbers there, so they are more likely meant for others. */
export function isFarOff(way: Way, { unit, bounds }: NonNullable<Things['numbers']>, { snapshot }: Schema): boolean {
  const sizes = endsOf(way)
    .flatMap((node) => numberIn(snapshot.nodes[node], unit) ?? [])
    .map(Math.abs);
  return bounds.some(
    ([, bound]) => bound > FAR * Math.max(...sizes) || (bound > 0 && bound < Math.min(...sizes) / FAR),
  );
}
