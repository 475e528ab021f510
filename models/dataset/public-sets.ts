import { placeTopics } from '../../src/answer/link/place.js';
import { wordsOf } from '../../src/graph/words.js';
import { retrieve, type Subgraph } from '../../src/answer/retrieve.js';
import type { Route } from '../../src/answer/route.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import type { Embed } from '../../src/inference/onnx.js';
import { take, unique } from '../../src/runtime/collections.js';
import { withoutAnswer, type Example } from './example.js';
import type { Random } from './random.js';
import {
  asTriples,
  comparable,
  goldOf,
  readQuestions,
  readTable,
  type QuestionRow,
  type Split,
} from './shared-data.js';

/** A few long lists would otherwise outweigh all other questions. */
const MAX_PROPOSED = { train: 12, dev: 200, test: 200 };

/** Questions of a public set. Over a shared graph, some come again with their answer's facts taken out. */
export async function* publicExamples(
  set: string,
  split: Split,
  count: number,
  embed: Embed,
  random: Random,
): AsyncGenerator<Example> {
  const rows = random.sample(readQuestions(set, split), count);
  const shared = rows[0].triples ? undefined : await labelledGraph(asTriples(readTable(`kbqa/${set}/graph.tsv.gz`)));
  for (const row of rows) {
    const snapshot = shared ?? (await labelledGraph(asTriples(row.triples!)));
    const [question] = placeTopics(wordsOf(row.question), row.topics, snapshot);
    if (!question) continue;
    const subgraph = await retrieve(snapshot, question, embed);
    const gold = goldOf(row);
    const isRight = (node: number): boolean => gold.has(comparable(snapshot.nodes[node].label));
    const answers = (row.proposals ?? []).flatMap((proposal) => proposal.answers);
    const proposed = random.sample(
      unique(answers.flatMap((answer) => snapshot.named(answer).slice(0, 1))),
      MAX_PROPOSED[split],
    );
    const rightRoutes = bestRoutes(subgraph, row, isRight);
    if (shared && split === 'train' && rightRoutes.size === 0) continue;
    const example = { subgraph, rightRoutes, exact: false, isRight, proposed };
    yield example;
    const emptied = shared && split === 'train' && random.chance(row.hops === 1 ? 0.3 : 0.1) && withoutAnswer(example);
    if (emptied) yield emptied;
  }
}

/** For each topic, the routes whose nodes match the gold answers best. */
function bestRoutes(
  { routes, question }: Subgraph,
  { hops, answers }: QuestionRow,
  isRight: (node: number) => boolean,
): Set<Route> {
  return new Set(
    question.topics.flatMap(({ nodes: topicNodes }, topic) => {
      const scored = routes
        .filter((route) => route.topic === topic && route.depth === (hops ?? route.depth))
        .map((route) => {
          const nodes = take(route.nodes(), 2 * answers.length + 100).filter(
            (node) => isRight(node) || !topicNodes.includes(node),
          );
          return { route, overlap: (2 * nodes.filter(isRight).length) / (nodes.length + answers.length) };
        });
      const best = Math.max(...scored.map(({ overlap }) => overlap));
      return scored
        .filter(({ overlap }) => overlap > 0 && overlap >= best * (hops ? 0.99 : 0.7))
        .map(({ route }) => route);
    }),
  );
}
