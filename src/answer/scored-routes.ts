import { maxBy } from '../runtime/collections.js';
import type { Subgraph } from './retrieve.js';
import type { Route } from './route.js';

export interface Ranked {
  node: number;
  /** That of its weakest topic's best route. */
  logit: number;
}

/** Routes that the network gives less than about 1 chance in 1,000 lead to no proposals. */
const HOPELESS = -7;
const RANKED_ROUTES = 8;
const RANKED_PER_ROUTE = 1000;
const SCANNED_PER_ROUTE = 50_000;
const ROUTES_PER_NODE = 4;

/** The routes around a question's topics, with the network's logit for each. Above zero, a route is believable. */
export class ScoredRoutes {
  /** Best first. */
  readonly routes: Route[];
  private readonly byTopic: Route[][];
  private readonly logits: Map<Route, number>;
  private ranked?: { ranking: Ranked[]; isCut: boolean };

  constructor(
    readonly subgraph: Subgraph,
    logits: ArrayLike<number>,
  ) {
    this.logits = new Map(subgraph.routes.map((route, at) => [route, logits[at]]));
    this.routes = subgraph.routes.toSorted((a, b) => this.logitOf(b) - this.logitOf(a));
    this.byTopic = subgraph.question.topics.map((_, topic) => this.routes.filter((route) => route.topic === topic));
  }

  logitOf(route: Route): number {
    return this.logits.get(route)!;
  }

  /** The nodes that a plausible route reaches from every topic, best first. */
  get ranking(): Ranked[] {
    return (this.ranked ??= this.rank()).ranking;
  }

  /** The ranked nodes that are more likely right than wrong. */
  get likely(): number[] {
    return this.ranking.filter(({ logit }) => logit > 0).map(({ node }) => node);
  }

  /** A believable route leads to more nodes than were ranked. */
  get isCut(): boolean {
    return (this.ranked ??= this.rank()).isCut;
  }

  /** Above zero when this reading of the question more likely has an answer than not. */
  get promise(): number {
    return this.ranking[0]?.logit ?? -Infinity;
  }

  /** For each topic, the best few routes that lead to a node. */
  reaching(node: number): Route[][] {
    return this.byTopic.map((routes) => {
      const found: Route[] = [];
      for (const route of routes) {
        if (found.length === ROUTES_PER_NODE || (found.length > 0 && this.logitOf(route) < this.logitOf(found[0]) - 4))
          break;
        if (route.reaches(node)) found.push(route);
      }
      return found;
    });
  }

  private rank(): { ranking: Ranked[]; isCut: boolean } {
    const plausible = this.byTopic.map((routes) =>
      routes.filter((route, at) => this.logitOf(route) > (at < RANKED_ROUTES ? HOPELESS : 0)),
    );
    const logitAt = (routes: Route[], node: number): number => {
      const route = routes.find((one) => one.reaches(node));
      return route ? this.logitOf(route) : -Infinity;
    };
    // An answer is reached from every topic, so listing the nodes of the narrowest finds them all.
    const narrowest = maxBy(plausible, (routes) => -(routes[0]?.sample.size ?? 0))!;
    const others = plausible.filter((routes) => routes !== narrowest);
    const found = new Map<number, number>();
    let isCut = false;
    for (const route of narrowest) {
      const isBelievable = this.logitOf(route) > 0;
      let [scanned, kept] = [0, 0];
      for (const node of isBelievable ? route.nodes() : route.sample) {
        if (++scanned > SCANNED_PER_ROUTE || kept === RANKED_PER_ROUTE) {
          isCut ||= isBelievable;
          break;
        }
        const logit = Math.min(this.logitOf(route), ...others.map((routes) => logitAt(routes, node)));
        if (logit > HOPELESS && !found.has(node)) found.set(node, logit);
        if (logit > 0 || logit === this.logitOf(route)) kept++;
      }
    }
    return { ranking: [...found].map(([node, logit]) => ({ node, logit })).sort((a, b) => b.logit - a.logit), isCut };
  }
}
