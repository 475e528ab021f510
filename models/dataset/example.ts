import type { Route, Subgraph } from '../../src/answer/retrieve.js';
import { unique } from '../../src/runtime/collections.js';
import type { Random } from './random.js';

export interface Example {
  subgraph: Subgraph;
  rightRoutes: Set<Route>;
  /** The right routes are known, and not guessed from the nodes they reach. */
  exact: boolean;
  isRight(node: number): boolean;
  /** What an LLM answered, where that was recorded. */
  proposed: number[];
}

/** The nodes to judge: those proposed, some right ones, and wrong ones from as many routes as possible. */
export function candidatesOf(
  { subgraph: { routes }, rightRoutes, isRight, proposed }: Example,
  random: Random,
): number[] {
  const one = ({ nodes }: Route): number => random.pick([...nodes]);
  const onRight = unique([...rightRoutes].flatMap(({ nodes }) => [...nodes]));
  const atDepth = (depth: number, count: number): number[] =>
    random
      .sample(
        routes.filter((route) => route.depth === depth),
        count,
      )
      .map(one);
  const rightSteps = new Set([...rightRoutes].map(({ step }) => step >> 1));
  return unique([
    ...proposed,
    ...random.sample(onRight.filter(isRight), 3),
    ...random.sample(
      onRight.filter((node) => !isRight(node)),
      3,
    ),
    ...random
      .sample(
        routes.filter(({ step }) => rightSteps.has(step >> 1)),
        2,
      )
      .map(one),
    ...atDepth(1, 5),
    ...atDepth(2, 3),
    ...atDepth(3, 1),
  ]);
}
