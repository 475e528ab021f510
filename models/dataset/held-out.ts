import { readFieldGraphs } from '../../bench/field-graphs.js';
import { findTopics } from '../../src/answer/link/find.js';
import { retrieve } from '../../src/answer/retrieve.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { wordsOf } from '../../src/graph/words.js';
import type { Embed } from '../../src/inference/onnx.js';
import type { Example } from './example.js';

/** The dev questions of the `fields` benchmark. They are never trained on, and show how a training run transfers. */
export async function* heldOutExamples(embed: Embed): AsyncGenerator<Example> {
  for (const { triples, questions } of readFieldGraphs('dev')) {
    const snapshot = await labelledGraph(triples);
    for (const { text, answers } of questions.filter(({ tag }) => tag !== 'qualifier' && tag !== 'unknown')) {
      const [question] = await findTopics(wordsOf(text), snapshot);
      if (!question) continue;
      const subgraph = await retrieve(snapshot, question, embed);
      const isRight = (node: number): boolean => answers.includes(snapshot.nodes[node].label);
      yield { subgraph, rightRoutes: new Set(), exact: false, isRight, proposed: [] };
    }
  }
}
