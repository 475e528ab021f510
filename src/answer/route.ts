import { reverse, type Links, type Step } from '../graph/links.js';
import { upsert } from '../runtime/collections.js';

/** What a route's first step leaves from. */
export interface Origin {
  links: Links;
  /** The position of its topic in the question's topics. */
  topic: number;
  nodes: ReadonlySet<number>;
}

/**
 * A sequence of steps from a topic. Nodes that share a route are scored together, so a hub costs no more than a leaf.
 * A route may end at its topic but never passes through it, or "films that share a director with X" would hold X.
 */
export class Route {
  readonly steps: Step[];
  /** Some of the nodes that it leads to. */
  readonly sample = new Set<number>();
  /** The sample holds them all. */
  private isWhole: boolean;
  private reached?: Map<number, boolean>;

  constructor(
    readonly origin: Origin,
    readonly parent: Route | undefined,
    readonly step: Step,
  ) {
    this.steps = [...(parent?.steps ?? []), step];
    this.isWhole = parent?.isWhole ?? true;
  }

  get topic(): number {
    return this.origin.topic;
  }

  get depth(): number {
    return this.steps.length;
  }

  /** Samples up to `limit` nodes, leaving from the groups of the parent's nodes that have this step. */
  fill(departures: number[][], limit: number): void {
    const { links } = this.origin;
    for (const group of departures) {
      for (const node of group) {
        for (const link of links.along(node, this.step)) {
          const target = links.target(link);
          if (this.sample.size === limit && !this.sample.has(target)) return void (this.isWhole = false);
          this.sample.add(target);
        }
      }
    }
  }

  /** Every node that it leads to, found as it is asked for. */
  *nodes(): Generator<number> {
    if (this.isWhole) return yield* this.sample;
    const { links, nodes } = this.origin;
    const seen = new Set<number>();
    for (const node of this.parent?.nodes() ?? nodes) {
      if (this.parent && nodes.has(node)) continue;
      for (const link of links.along(node, this.step)) {
        if (seen.size < seen.add(links.target(link)).size) yield links.target(link);
      }
    }
  }

  /** Exact, also past the sample, because it searches back from the node. */
  reaches(node: number): boolean {
    if (this.isWhole || this.sample.has(node)) return this.sample.has(node);
    return upsert((this.reached ??= new Map()), node, () => !this.linksBack(node).next().done);
  }

  /** The links that lead from a node one step back along the route. */
  *linksBack(node: number): Generator<number> {
    const { links, nodes } = this.origin;
    for (const link of links.along(node, reverse(this.step))) {
      const from = links.target(link);
      if (this.parent ? !nodes.has(from) && this.parent.reaches(from) : nodes.has(from)) yield link;
    }
  }
}
