import { linksBack, type Route, type Subgraph } from './retrieve.js';
import type { EvidenceStep } from './verdict.js';

/** The triples by which a route leads from its topic to a node that it reaches. */
export function pathAlong(subgraph: Subgraph, route: Route | undefined, node: number): EvidenceStep[] {
  if (!route) return [];
  const { snapshot } = subgraph;
  const [link] = linksBack(subgraph, route, node);
  const { triple, qualifier } = snapshot.links.origin(link);
  return [
    ...pathAlong(subgraph, route.parent, snapshot.links.target(link)),
    { triple: snapshot.triple(triple).key, qualifier },
  ];
}
