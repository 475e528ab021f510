import { reverse, type Links, type Step } from '../graph/links.js';
import { take, upsert } from '../runtime/collections.js';

/** What a route's first step leaves from. */
export interface Origin {
  links: Links;
  /** The position of its topic in the question's topics. */
  topic: number;
  nodes: ReadonlySet<number>;
}

const RETURNS_TRIED = 8;

/** A sequence of steps from a topic. Nodes that share a route are scored together, so a hub costs no more than a leaf. */
export class Route {
  readonly steps: Step[];
  /** Some of the nodes that it leads to. */
  readonly sample = new Set<number>();
  /** The sample holds them all. */
  private isWhole: boolean;
  private returning?: boolean;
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

  /**
   * Its second step comes back to the topic by another fact, as in "the head of X's firm", which X may be.
   * "Films that share a director with X" only turns back, and does not mean X.
   */
  get returns(): boolean {
    const { links, nodes } = this.origin;
    const first = this.steps[0];
    const isNewFact = (topic: number, back: number): boolean => {
      const out = links.along(links.target(back), reverse(first)).filter((link) => links.target(link) === topic);
      return out.some((link) => links.origin(link).triple !== links.origin(back).triple);
    };
    return (this.returning ??=
      this.depth === 2 &&
      this.step !== reverse(first) &&
      [...nodes].some(
        (topic) =>
          this.sample.has(topic) && take(this.linksBack(topic), RETURNS_TRIED).some((back) => isNewFact(topic, back)),
      ));
  }

  /** Whether a longer route may go on from one of its nodes. */
  continuesFrom(node: number): boolean {
    return !this.origin.nodes.has(node) || this.returns;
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
      if (this.parent && !this.parent.continuesFrom(node)) continue;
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
      if (this.parent ? this.parent.continuesFrom(from) && this.parent.reaches(from) : nodes.has(from)) yield link;
    }
  }
}
