import type { Subgraph } from '../../src/answer/retrieve.js';
import type { Route } from '../../src/answer/route.js';
import { unique } from '../../src/runtime/collections.js';
import type { Random } from './random.js';

export interface Example {
  subgraph: Subgraph;
  rightRoutes: Set<Route>;
  /** All right routes are known. In a real graph, another predicate may say the same. */
  exact: boolean;
  isRight(node: number): boolean;
  /** What an LLM answered, where that was recorded. */
  proposed: number[];
}

const relationOf = ({ step }: Route): number => step >> 1;

/** The nodes to judge: those proposed, some right ones, and wrong ones from as many routes as possible. */
export function candidatesOf({ subgraph, rightRoutes, isRight, proposed }: Example, random: Random): number[] {
  const from = (count: number, fits: (route: Route) => boolean): number[] =>
    random.sample(subgraph.routes.filter(fits), count).map(({ sample }) => random.pick([...sample]));
  const onRight = unique([...rightRoutes].flatMap(({ sample }) => [...sample].slice(0, 200)));
  const rightRelations = new Set([...rightRoutes].map(relationOf));
  return unique([
    ...proposed,
    ...random.sample(onRight.filter(isRight), 2),
    ...random.sample(
      onRight.filter((node) => !isRight(node)),
      2,
    ),
    ...from(2, (route) => rightRelations.has(relationOf(route))),
    ...[5, 2, 1].flatMap((count, level) => from(count, ({ depth }) => depth === level + 1)),
  ]);
}

/** How many routes of each depth are kept beside the right ones: near misses, and others. */
const KEPT = [
  [40, 24],
  [16, 10],
  [10, 3],
];

/** Most long routes are plainly wrong, and would take most of the training time. */
export function thinned(example: Example, random: Random): Example {
  const { subgraph, rightRoutes, proposed } = example;
  const kept = new Set<Route>();
  const keep = (route?: Route): unknown => route && (kept.add(route), keep(route.parent));
  rightRoutes.forEach(keep);
  const ancestors = new Set(kept);
  const relations = new Set([...ancestors].map(relationOf));
  const isNear = (route: Route): boolean =>
    ancestors.has(route.parent!) || route.steps.every((step) => relations.has(step >> 1));
  for (const node of proposed)
    subgraph.routes
      .filter((route) => route.reaches(node))
      .slice(0, 8)
      .forEach(keep);
  for (const topic of subgraph.question.topics.keys()) {
    KEPT.forEach(([near, other], level) => {
      const routes = subgraph.routes.filter((route) => route.topic === topic && route.depth === level + 1);
      // With no right route to be near to, the tempting ones are not known, so more of the others are kept.
      const spare = rightRoutes.size === 0 ? near / 2 : 0;
      [...random.sample(routes.filter(isNear), near), ...random.sample(routes, other + spare)].forEach(keep);
    });
  }
  return { ...example, subgraph: { ...subgraph, routes: subgraph.routes.filter((route) => kept.has(route)) } };
}

/** The same question, with the relation that answers it taken out. Undefined if another one states the answer too. */
export function withoutAnswer({ subgraph, rightRoutes, isRight, proposed }: Example): Example | undefined {
  const removed = new Set([...rightRoutes].map(relationOf));
  const routes = subgraph.routes.filter(({ steps }) => !steps.some((step) => removed.has(step >> 1)));
  const hops = Math.max(...[...rightRoutes].map(({ depth }) => depth));
  if (routes.some(({ depth, sample }) => depth <= hops && [...sample].some(isRight))) return undefined;
  return { subgraph: { ...subgraph, routes }, rightRoutes: new Set(), exact: false, isRight: () => false, proposed };
}
