import type { Step } from '../graph/links.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Embed } from '../inference/onnx.js';
import { upsert } from '../runtime/collections.js';
import type { LinkedQuestion } from './question.js';
import { Relevance, type Turn } from './relevance.js';
import { Route, type Origin } from './route.js';

export interface Subgraph {
  snapshot: Snapshot;
  question: LinkedQuestion;
  /** Shorter routes first. */
  routes: Route[];
}

/** For routes of one, two and three steps: how many each topic keeps, how many nodes each samples, and how many go on. */
const LEVELS = [
  { routes: 160, nodes: 50_000, continued: 160 },
  { routes: 96, nodes: 128, continued: 32 },
  { routes: 64, nodes: 8, continued: 0 },
];

export const MAX_DEPTH = LEVELS.length;

/** The routes around the topics. Where there are too many, those whose words are nearest to the question's are kept. */
export async function retrieve(snapshot: Snapshot, question: LinkedQuestion, embed: Embed): Promise<Subgraph> {
  const relevance = new Relevance(snapshot, question, embed);
  const routes: Route[] = [];
  for (const [topic, { nodes }] of question.topics.entries()) {
    const origin: Origin = { links: snapshot.links, topic, nodes: new Set(nodes) };
    let parents: (Route | undefined)[] = [undefined];
    for (const level of LEVELS) {
      const turns = await relevance.best(
        parents.flatMap((parent) => turnsFrom(origin, parent)),
        level.routes,
      );
      const found = turns.map(({ parent, step, departures }) => {
        const route = new Route(origin, parent, step);
        route.fill(departures, level.nodes);
        return route;
      });
      routes.push(...found);
      parents = await relevance.best(found, level.continued);
    }
  }
  return { snapshot, question, routes: routes.sort((a, b) => a.depth - b.depth) };
}

/** The steps that lead on from a route. A hub's neighbours mostly have the same steps, so they are looked at in groups. */
function turnsFrom({ links, nodes }: Origin, parent?: Route): (Turn & { departures: number[][] })[] {
  const alike = new Map<readonly Step[], number[]>();
  for (const node of parent?.sample ?? nodes) {
    if (!parent || parent.continuesFrom(node)) upsert(alike, links.stepsFrom(node), () => []).push(node);
  }
  const groups = new Map<Step, number[][]>();
  for (const [steps, group] of alike) for (const step of steps) upsert(groups, step, () => []).push(group);
  return [...groups].sort(([a], [b]) => a - b).map(([step, departures]) => ({ parent, step, departures }));
}
