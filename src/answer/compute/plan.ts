import type { Interval } from '../../graph/interval.js';
import type { Term } from '../../graph/terms.js';

export const PLAN_KINDS = ['COUNT', 'SUM', 'AVERAGE', 'MINIMUM', 'MAXIMUM', 'RANKING', 'LIST', 'YES_NO'] as const;

export type PlanKind = (typeof PLAN_KINDS)[number];

export type Bound = [comparison: '<' | '<=' | '=' | '>=' | '>', value: number];

/** The entities or values that meet every condition here. */
export interface Things {
  /** Any one of them, with no subtypes but those listed. */
  types?: string[];
  oneOf?: Term[];
  dates?: Interval;
  /** A date within this is too near to the bound to tell, since the bound is itself a year or a month. */
  unsure?: Interval;
  /** Numbers in this unit, or in one that converts to it. */
  numbers?: { unit?: string; bounds: Bound[] };
  /** Turns the dates or bounds round. */
  isOutside?: boolean;
  /** These are what the plan, or a link's `count`, adds up or ranks by. */
  isMeasured?: boolean;
  links: Link[];
}

export interface Qualified {
  predicate: string;
  to: Things;
}

/** A triple that leads from one of some things to one of some others. */
export interface Link extends Qualified {
  /** The first is the triple's object. */
  isBackward?: boolean;
  qualifiers: Qualified[];
  /** By its qualifiers, it held at some time of this. */
  held?: Interval;
  /** By its qualifiers, it had not ended on this day, and had begun. */
  heldOn?: string;
  /** The graph has no such triple. */
  isAbsent?: boolean;
  /** How many measured things it leads to. */
  count?: Bound[];
}

export interface Plan {
  kind: PlanKind;
  things: Things;
  /** Without a limit it lists all. With a candidate, the question is whether that is among the first. */
  ranking?: { by: 'VALUE' | 'COUNT' | 'SUM' | 'AVERAGE'; isDescending: boolean; limit?: number; candidate?: string };
  /** The keys of the triples that bounds were taken from, as in "longer than the Aurora". */
  references?: string[];
}

/** Every link under some things, and every qualifier. */
export const linksUnder = ({ links }: Things): (Link | Qualified)[] =>
  links.flatMap((link) => [link, ...link.qualifiers].flatMap((one) => [one, ...linksUnder(one.to)]));

/** The link or qualifier that leads to what is measured, apart from what a link counts for itself. */
export const measuredIn = ({ links }: Things): Qualified | undefined =>
  linksUnder({ links: links.filter(({ count }) => !count) }).find(({ to }) => to.isMeasured);

export const meets = (number: number, bounds: Bound[]): boolean =>
  bounds.every(([comparison, bound]) => comparison.includes(number < bound ? '<' : number > bound ? '>' : '='));
