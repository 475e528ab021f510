import { reverse, type Step } from '../graph/links.js';
import type { Snapshot } from '../graph/snapshot.js';
import { contentWords } from '../graph/words.js';
import type { Embed } from '../inference/onnx.js';
import { cosine } from '../inference/vectors.js';
import { unique } from '../runtime/collections.js';
import { askingWords, type LinkedQuestion } from './question.js';
import { relationText } from './relation-text.js';

/**
 * A sequence of steps from a topic, with every node it leads to. Nodes that share a route are scored together,
 * so a hub costs no more than a leaf.
 */
export interface Route {
  /** The position of its topic in the question's topics. */
  topic: number;
  /** Absent for a first step. */
  parent?: Route;
  step: Step;
  depth: number;
  nodes: Set<number>;
  /** More nodes lie along it, or along its parent, than were kept. */
  cut: boolean;
}

export interface Subgraph {
  snapshot: Snapshot;
  question: LinkedQuestion;
  /** Shorter routes first. */
  routes: Route[];
}

/** How many routes of one, two and three steps are kept for each topic. */
const ROUTES_AT_DEPTH = [96, 128, 128];
const NODES_PER_ROUTE = 2000;
/** How many of a route's nodes are asked which steps lead on. */
const NODES_PROBED = 300;

export const MAX_DEPTH = ROUTES_AT_DEPTH.length;

/** The routes around the topics. Where there are too many, those whose words are nearest to the question's are kept. */
export async function retrieve(snapshot: Snapshot, question: LinkedQuestion, embed: Embed): Promise<Subgraph> {
  const relevance = new Relevance(snapshot, question, embed);
  const subgraph: Subgraph = { snapshot, question, routes: [] };
  for (const topic of question.topics.keys()) {
    let parents: (Route | undefined)[] = [undefined];
    for (const [level, limit] of ROUTES_AT_DEPTH.entries()) {
      let routes = parents.flatMap((parent) => {
        const probed = departures(subgraph, { topic, parent }).slice(0, NODES_PROBED);
        const steps = unique(probed.flatMap((node) => snapshot.links.stepsFrom(node))).sort((a, b) => a - b);
        return steps.map((step): Route => ({ topic, parent, step, depth: level + 1, nodes: new Set(), cut: false }));
      });
      if (routes.length > limit) routes = await relevance.best(routes, limit);
      for (const route of routes) fill(subgraph, route);
      subgraph.routes.push(...routes);
      parents = routes;
    }
  }
  subgraph.routes.sort((a, b) => a.depth - b.depth);
  return subgraph;
}

/** A route may end at its topic but never passes through it, or "films that share a director with X" would hold X. */
function departures({ question }: Subgraph, { topic, parent }: Pick<Route, 'topic' | 'parent'>): readonly number[] {
  const { nodes } = question.topics[topic];
  return parent ? [...parent.nodes].filter((node) => !nodes.includes(node)) : nodes;
}

function fill(subgraph: Subgraph, route: Route): void {
  const { links } = subgraph.snapshot;
  route.cut = route.parent?.cut ?? false;
  for (const node of departures(subgraph, route)) {
    for (const link of links.along(node, route.step)) {
      if (route.nodes.size === NODES_PER_ROUTE) return void (route.cut = true);
      route.nodes.add(links.target(link));
    }
  }
}

/** The links that lead from a node one step back along a route. */
export function* linksBack({ snapshot, question }: Subgraph, route: Route, node: number): Generator<number> {
  const topicNodes = question.topics[route.topic].nodes;
  for (const link of snapshot.links.along(node, reverse(route.step))) {
    const from = snapshot.links.target(link);
    const isTopic = topicNodes.includes(from);
    if (route.parent ? !isTopic && route.parent.nodes.has(from) : isTopic) yield link;
  }
}

/** Also true for a node that the last step leads to, but that was not kept. */
export const reaches = (subgraph: Subgraph, route: Route, node: number): boolean =>
  route.nodes.has(node) || (route.nodes.size === NODES_PER_ROUTE && !linksBack(subgraph, route, node).next().done);

export const stepsOf = ({ parent, step }: Route): Step[] => [...(parent ? stepsOf(parent) : []), step];

/** Ranks routes by how many of the question's words their steps come near, and how near each step comes to one. */
class Relevance {
  private readonly nearness = new Map<Step, number[]>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly question: LinkedQuestion,
    private readonly embed: Embed,
  ) {}

  async best(routes: Route[], limit: number): Promise<Route[]> {
    await this.measure(unique(routes.flatMap(stepsOf)).filter((step) => !this.nearness.has(step)));
    const scored = routes.map((route) => {
      const steps = stepsOf(route).map((step) => this.nearness.get(step)!);
      const covered = steps[0].reduce((sum, _, word) => sum + Math.max(...steps.map((near) => near[word])), 0);
      return { route, score: steps.reduce((sum, near) => sum + Math.max(...near), covered) };
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ route }) => route);
  }

  private async measure(steps: Step[]): Promise<void> {
    const asking = askingWords(this.question).map(({ text }) => text);
    const words = await this.embed([asking.join(' '), ...contentWords(asking)]);
    const phrases = await this.embed(steps.map((step) => relationText(this.snapshot.links.relationOf(step)).phrase));
    steps.forEach((step, index) => {
      // Squaring keeps many faint likenesses from outweighing one real match.
      const near = words.map((word) => Math.max(0, cosine(word, phrases[index])) ** 2);
      this.nearness.set(step, near);
    });
  }
}
