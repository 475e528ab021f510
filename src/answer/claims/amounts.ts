import { withOrder } from '../../graph/dates.js';
import { isWithin } from '../../graph/interval.js';
import { literalKind, parseLiteral } from '../../graph/literal.js';
import { numberPrecision } from '../../graph/numbers.js';
import type { GraphNode } from '../../graph/snapshot.js';
import { isEntity, type Literal } from '../../graph/terms.js';
import { factorBetween, rounded, unitMeant } from '../../graph/units.js';
import { wordsOf } from '../../graph/words.js';
import { datesOfLiteral } from '../compute/read/times.js';
import { valuesIn } from '../link/values.js';

/** A date or a number as a text gives it. */
export interface Amount {
  readings: Literal[];
  /** What the words before it make of it. */
  relation: 'is' | 'about' | 'over' | 'under' | 'least' | 'most';
}

const RELATIONS: [Amount['relation'], RegExp][] = [
  ['least', /\b(?:at least|no (?:less|fewer) than)$/],
  ['most', /\b(?:at most|no more than|up to)$/],
  ['over', /\b(?:over|above|after|(?:more|greater|later|higher|longer) than|exceed(?:s|ed|ing)?|in excess of)$/],
  ['under', /\b(?:under|below|before|prior to|(?:less|fewer|earlier|lower|shorter) than)$/],
  ['about', /(?:\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|some|circa|close to)|~)$/],
];
const ABOUT = 0.05;

export const relationAfter = (before: string): Amount['relation'] =>
  RELATIONS.find(([, form]) => form.test(before.toLowerCase().trimEnd()))?.[0] ?? 'is';

/** Both ways round, for a date such as 03/04/2020. */
export const numericDates = (written: string): Literal[] =>
  (['day', 'month'] as const).flatMap((first) => parseLiteral(withOrder(written, first) ?? '') ?? []);

/** A node's value, also where a caller's label puts its unit in brackets or is one that no unit table has. */
export function valuesOfNode(node: GraphNode): Literal[] {
  if (!isEntity(node) && literalKind(node.datatype) !== 'text')
    return /^\d{4}$/.test(node.label) ? valuesIn(node.label, wordsOf(node.label))[0].readings : [node];
  const [, number, unit] =
    /^([^(]*\d[^(]*?)\s*\((.*)\)$/.exec(node.label) ?? /^(-?\d[\d,.]*) (\p{Ll}[\p{Ll} /]*)$/u.exec(node.label) ?? [];
  if (!number) return numericDates(node.label);
  const spelled = unit.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const literal = parseLiteral(`${number} ${spelled}`) ?? parseLiteral(number, 'number');
  return literal ? [literal] : [];
}

const isTime = ({ datatype }: Literal): boolean => literalKind(datatype) === 'time';

export const dateIn = ({ readings }: Amount): Literal | undefined => readings.find(isTime);

function agrees(said: Literal, relation: Amount['relation'], stated: Literal): boolean | undefined {
  if (isTime(said) !== isTime(stated)) return false;
  if (isTime(said)) {
    if (stated.unit) return stated.unit === said.unit && stated.value === said.value;
    const { from, until } = datesOfLiteral(said);
    const interval = { over: { from: until }, under: { until: from }, least: { from }, most: { until } }[
      relation as 'over'
    ] ?? { from, until };
    return isWithin(stated.value, interval);
  }
  // Nothing in the graph speaks against a unit that it leaves out.
  const unit = said.unit && stated.unit && unitMeant(said.unit, stated.unit);
  if (said.unit && stated.unit && !unit) return false;
  const factor = unit ? factorBetween(stated.unit, unit)! : 1;
  const [value, own] = [Number(said.value), rounded(Number(stated.value) * factor)];
  const step = Number(numberPrecision(said) ?? 0);
  // "8.5 million" and "12.3" are rounded, and "340" is not.
  const slack = step !== 1 || factor !== 1 ? step / 2 : relation === 'about' || !Number.isInteger(own) ? 0.5 : 0;
  const isNear = Math.abs(value - own) <= Math.min(slack, ABOUT * Math.abs(own));
  // 1.85 with no unit may be 185 cm.
  if (
    said.unit &&
    !stated.unit &&
    value % 10 !== 0 &&
    [100, 1000].some((scale) => value === rounded(own * scale) || own === rounded(value * scale))
  )
    return undefined;
  return {
    is: isNear,
    about: isNear || Math.abs(value - own) <= ABOUT * Math.abs(own),
    over: own > value,
    under: own < value,
    least: own >= value,
    most: own <= value,
  }[relation];
}

/** Whether a text's amount is true of a node's. Undefined when the node's date is too coarse to tell, or its unit is missing. */
export function isTrueOf({ readings, relation }: Amount, stated: Literal[]): boolean | undefined {
  const results = readings.flatMap((said) => stated.map((one) => agrees(said, relation, one)));
  return results.includes(true) || (results.includes(undefined) ? undefined : false);
}

export const areAlike = ({ readings }: Amount, stated: Literal[]): boolean =>
  readings.some((said) => stated.some((one) => isTime(said) === isTime(one)));
