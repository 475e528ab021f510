import { chunks, maxBy, unique, uniqueBy } from '../runtime/collections.js';
import { obstacleIn } from './forms.js';
import { pathAlong } from './paths.js';
import { relationText } from './relation-text.js';
import { reaches, stepsOf, type Route, type Subgraph } from './retrieve.js';
import type { Verdict } from './verdict.js';

/** An answer to judge, with the nodes that it may name. */
export interface Proposal {
  answer: string;
  nodes: readonly number[];
}

const NODES_PER_RUN = 128;
const PATHS_PER_TOPIC = 2;
/** Routes that the network gives less than about 1 chance in 1,000 lead to no proposals. */
const HOPELESS = -7;

/** One question over one graph, with every route scored. It ranks nodes, and judges answers. */
export class Inquiry {
  /** Best first. */
  readonly routes: Route[];
  /** The nodes that a plausible route reaches from every topic, best first, each with its weakest topic's logit. */
  readonly ranking: { node: number; logit: number }[];
  private readonly logits: Map<Route, number>;

  constructor(
    readonly subgraph: Subgraph,
    logits: Float32Array,
    private readonly scoreNodes: (nodes: number[]) => Promise<Float32Array>,
    private readonly threshold: number,
  ) {
    this.logits = new Map(subgraph.routes.map((route, at) => [route, logits[at]]));
    this.routes = subgraph.routes.toSorted((a, b) => this.logits.get(b)! - this.logits.get(a)!);
    const byTopic = subgraph.question.topics.map((_, topic) => {
      const routes = this.plausible(topic);
      return { best: this.bestLogits(routes), cut: routes.filter(({ cut }) => cut) };
    });
    this.ranking = unique(byTopic.flatMap(({ best }) => [...best.keys()]))
      .map((node) => ({
        node,
        logit: Math.min(...byTopic.map(({ best, cut }) => best.get(node) ?? this.logitPastCut(cut, node))),
      }))
      .filter(({ logit }) => logit > HOPELESS)
      .sort((a, b) => b.logit - a.logit);
  }

  /** Above zero when this reading of the question more likely has an answer than not. */
  get promise(): number {
    return this.ranking[0]?.logit ?? -Infinity;
  }

  /** A believable route leads to more nodes than retrieval kept. */
  get isCut(): boolean {
    return this.routes.some((route) => route.cut && this.logits.get(route)! > 0);
  }

  async judge(proposals: Proposal[]): Promise<Verdict[]> {
    const risks = new Map<number, number>();
    for (const nodes of chunks(unique(proposals.flatMap(({ nodes }) => nodes)), NODES_PER_RUN)) {
      (await this.scoreNodes(nodes)).forEach((logit, at) => risks.set(nodes[at], 1 / (1 + Math.exp(logit))));
    }
    return proposals.map(({ answer, nodes }) => {
      const node = maxBy(nodes, (namesake) => -risks.get(namesake)!);
      return node === undefined
        ? { answer, status: 'NOT_IN_GRAPH', paths: [] }
        : this.verdict(answer, node, risks.get(node)!);
    });
  }

  private verdict(answer: string, node: number, risk: number): Verdict {
    const { snapshot, question } = this.subgraph;
    const reaching = this.routes.filter((route) => reaches(this.subgraph, route, node));
    const byTopic = question.topics.map((_, topic) => reaching.filter((route) => route.topic === topic));
    // Beside each topic's best route, only routes that are believable on their own speak for the answer.
    const shown = byTopic.flatMap((routes) =>
      routes.filter((route, at) => at === 0 || (at < PATHS_PER_TOPIC && this.logits.get(route)! > 0)),
    );
    const paths = uniqueBy(
      shown.map((route) => pathAlong(this.subgraph, route, node)),
      (path) => JSON.stringify(path),
    );
    if (risk > this.threshold) return { answer, node, status: 'FLAGGED', risk, paths };

    const best = byTopic.flatMap((routes) => routes.slice(0, 1));
    const relations = best.flatMap(stepsOf).map((step) => relationText(snapshot.links.relationOf(step)));
    const reason =
      best.length === 0
        ? 'No path leads to it'
        : obstacleIn(question, {
            words: relations.flatMap(({ own, context }) => [...context, ...own]),
            count: [...best[0].nodes].filter((other) => best.every((route) => reaches(this.subgraph, route, other)))
              .length,
            isNumber: /\d/.test(snapshot.nodes[node].label),
          });
    return reason
      ? { answer, node, status: 'UNVERIFIABLE', reason: `${reason}.`, paths }
      : { answer, node, status: 'SUPPORTED', risk, paths };
  }

  private plausible(topic: number): Route[] {
    return this.routes.filter((route) => route.topic === topic && this.logits.get(route)! > HOPELESS);
  }

  private bestLogits(routes: Route[]): Map<number, number> {
    const best = new Map<number, number>();
    for (const route of routes) {
      for (const node of route.nodes) if (!best.has(node)) best.set(node, this.logits.get(route)!);
    }
    return best;
  }

  private logitPastCut(cut: Route[], node: number): number {
    const route = cut.find((one) => reaches(this.subgraph, one, node));
    return route ? this.logits.get(route)! : -Infinity;
  }
}
