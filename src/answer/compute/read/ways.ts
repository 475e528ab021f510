import { isBackward } from '../../../graph/links.js';
import { groupBy, take, unique } from '../../../runtime/collections.js';
import { firstPath } from '../../paths.js';
import type { Route } from '../../route.js';
import { kindOf } from '../census.js';
import type { Things } from '../plan.js';
import type { Schema } from './schema.js';

export interface Step {
  predicate: string;
  isBackward: boolean;
}

/** How a filter or a measure is reached from the things that a question is about. */
export interface Way {
  steps: Step[];
  /** It ends at this qualifier of its last triple. */
  qualifier?: string;
  /** It ends at the time when its last triple held. */
  isHeld?: boolean;
  /** Some of the nodes after each step, and last, if it has a qualifier, some of its values. */
  stops: number[][];
}

const EXAMPLES = 40;

export const stepsKey = (steps: Step[]): string =>
  steps.map(({ predicate, isBackward: back }) => `${back ? '^' : ''}${predicate}`).join(' ');

export const wayKey = ({ steps, qualifier, isHeld }: Pick<Way, 'steps' | 'qualifier' | 'isHeld'>): string =>
  `${stepsKey(steps)} | ${isHeld ? 'held' : (qualifier ?? '')}`;

export const endsOf = ({ stops }: Way): number[] => stops.at(-1)!;

/** A route as predicates, read from its topic or towards it. Undefined if a qualifier is anywhere but at the way's end. */
export function wayOf(route: Route, { snapshot, census }: Schema, isTowards: boolean): Way | undefined {
  const levels: Route[] = [];
  for (let level: Route | undefined = route; level; level = level.parent) levels.unshift(level);
  const [last] = route.sample;
  const hops = firstPath([route], last)[0]?.hops;
  const qualified = isTowards ? 0 : levels.length - 1;
  if (
    !hops ||
    hops.some(
      ({ qualifier }, at) => qualifier !== undefined && (at !== qualified || isBackward(route.steps[at]) !== isTowards),
    )
  )
    return undefined;
  const steps = hops.map(({ triple, from, qualifier }, at) => ({
    predicate: census.predicateOf(triple),
    isBackward:
      qualifier === undefined
        ? (snapshot.subjects[triple] !== from) !== isTowards
        : snapshot.links.relationOf(route.steps[at]).qualifier!.from === 'object',
  }));
  const samples = [route.origin.nodes, ...levels.map(({ sample }) => sample)].map((nodes) => take(nodes, EXAMPLES));
  const stops = isTowards ? samples.slice(0, -1).reverse() : samples.slice(1);
  const { triple, qualifier } = hops[qualified];
  if (qualifier === undefined) return { steps: isTowards ? steps.reverse() : steps, stops };
  const far = (steps[qualified].isBackward ? snapshot.subjects : snapshot.objects)[triple];
  return {
    steps: isTowards ? steps.reverse() : steps,
    qualifier: snapshot.detailsOf(triple).qualifiers[qualifier].predicate,
    stops: stops.toSpliced(-1, 0, [far]),
  };
}

/** A source's wording of a predicate has a route of its own, and is the same way. */
export function merged(ways: (Way | undefined)[]): Way[] {
  return [
    ...groupBy(
      ways.filter((way) => way !== undefined),
      wayKey,
    ).values(),
  ].map(([first, ...rest]) => ({
    ...first,
    stops: first.stops.map((nodes, at) => unique([...nodes, ...rest.flatMap(({ stops }) => stops[at])])),
  }));
}

/** Not if it goes back the way it came, or on from a date or a number, which two things share only by chance. */
export const isSensible = ({ steps, stops }: Way, { snapshot }: Schema): boolean =>
  steps
    .slice(1)
    .every(
      (step, at) =>
        (step.predicate !== steps[at].predicate || step.isBackward === steps[at].isBackward) &&
        ['thing', 'text'].includes(kindOf(snapshot.nodes[stops[at][0]])),
    );

/** The things from which a way leads to some others. */
export function thingsAlong({ steps, qualifier }: Way, end: Things): Things {
  return steps.reduceRight((to, step, at): Things => {
    const isQualified = qualifier !== undefined && at === steps.length - 1;
    return {
      links: [
        {
          ...step,
          qualifiers: isQualified ? [{ predicate: qualifier, to }] : [],
          to: isQualified ? { links: [] } : to,
        },
      ],
    };
  }, end);
}
