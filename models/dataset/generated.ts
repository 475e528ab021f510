import { placeTopics } from '../../src/answer/link.js';
import { wordsOf } from '../../src/graph/words.js';
import { MAX_DEPTH, retrieve, stepsOf, type Route } from '../../src/answer/retrieve.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { isBackward } from '../../src/graph/links.js';
import type { Embed } from '../../src/inference/onnx.js';
import type { Example } from './example.js';
import type { Lexicon } from './lexicon.js';
import { Questions } from './questions.js';
import type { Random } from './random.js';
import { World } from './world.js';

const QUESTIONS_PER_WORLD = 16;

/** Questions about made-up graphs, for which the right route is known. */
export async function* generatedExamples(
  lexicon: Lexicon,
  count: number,
  embed: Embed,
  random: Random,
): AsyncGenerator<Example> {
  for (let made = 0; made < count;) {
    const world = new World(lexicon, random);
    const snapshot = await labelledGraph(world.triples, world.types);
    const questions = new Questions(world, random);
    for (let tries = 0; tries < QUESTIONS_PER_WORLD; tries++) {
      const generated = questions.next();
      if (!generated) continue;
      const names = generated.topics.map(({ name }) => name);
      const [question] = placeTopics(wordsOf(generated.question), names, snapshot);
      if (question?.topics.length !== names.length) continue;
      const subgraph = await retrieve(snapshot, question, embed);
      const isMeant = (route: Route): boolean => {
        const { label } = snapshot.nodes[question.topics[route.topic].nodes[0]];
        const tests = generated.topics.find(({ name }) => name === label)?.steps ?? [];
        const passes = (step: number, at: number): boolean =>
          tests[at](snapshot.links.relationOf(step), isBackward(step));
        return tests.length === route.depth && stepsOf(route).every(passes);
      };
      const isRight = (node: number): boolean => generated.answers.includes(snapshot.nodes[node].label);
      made++;
      // Most long routes are plainly wrong, and cost most of the training time.
      const isTelling = (route: Route): boolean =>
        route.depth < MAX_DEPTH || isMeant(route) || isMeant(route.parent!) || random.chance(0.2);
      if (generated.topics.every(({ steps = [] }) => steps.length < MAX_DEPTH))
        subgraph.routes = subgraph.routes.filter(isTelling);
      yield { subgraph, rightRoutes: new Set(subgraph.routes.filter(isMeant)), exact: true, isRight, proposed: [] };
    }
  }
}
