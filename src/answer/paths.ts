import { take } from '../runtime/collections.js';
import type { Route } from './route.js';

/** One triple on the way from a topic to an answer. */
export interface Hop {
  triple: number;
  /** The position of the qualifier, when the hop leads to or from its value. */
  qualifier?: number;
  /** The node that it leaves. */
  from: number;
}

export interface Path {
  route: Route;
  hops: Hop[];
}

function* hopsAlong(route: Route | undefined, node: number): Generator<Hop[]> {
  if (!route) return yield [];
  const { links } = route.origin;
  for (const link of route.linksBack(node)) {
    const from = links.target(link);
    for (const earlier of hopsAlong(route.parent, from)) yield [...earlier, { ...links.origin(link), from }];
  }
}

/** Each way by which some routes lead from their topic to a node, found as it is asked for. */
export function* pathsAlong(routes: Route[], node: number): Generator<Path> {
  for (const route of routes) for (const hops of hopsAlong(route, node)) yield { route, hops };
}

/** The first of them, or none if no route leads to the node. */
export const firstPath = (routes: Route[], node: number): Path[] => take(pathsAlong(routes, node), 1);
