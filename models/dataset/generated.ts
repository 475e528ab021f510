import { placeTopics } from '../../src/answer/link/place.js';
import { retrieve } from '../../src/answer/retrieve.js';
import type { Route } from '../../src/answer/route.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { isBackward } from '../../src/graph/links.js';
import type { Snapshot } from '../../src/graph/snapshot.js';
import { wordsOf } from '../../src/graph/words.js';
import type { Embed } from '../../src/inference/onnx.js';
import { withoutAnswer, type Example } from './example.js';
import type { Field } from './field.js';
import type { Generated } from './gold.js';
import type { Lexicon } from './lexicon.js';
import { Unsayable } from './phrasing.js';
import { Questions } from './questions.js';
import type { Random } from './random.js';
import type { RealGraph } from './real-graphs.js';
import { RealQuestions } from './real-questions.js';
import { World } from './world.js';

const QUESTIONS_PER_WORLD = 16;

/** Questions whose right routes are known, because they were made from those routes. */
export class Generator {
  constructor(
    private readonly lexicon: Lexicon,
    private readonly embed: Embed,
    private readonly random: Random,
  ) {}

  /** Over made-up graphs: of the given fields, or with none, of relations drawn from the lexicon. */
  async *inWorlds(count: number, fields: Field[] = []): AsyncGenerator<Example> {
    for (let made = 0; made < count;) {
      const field = this.random.pick<Field | undefined>(fields);
      const world = new World({ ...this.lexicon, ...(field && { kinds: field.kinds }) }, this.random, field);
      const snapshot = await labelledGraph(world.triples, world.types);
      for await (const example of this.examples(new Questions(world, this.random), snapshot, QUESTIONS_PER_WORLD)) {
        made++;
        yield example;
      }
    }
  }

  async *inRealGraphs(tries: number, graphs: RealGraph[], typed: boolean): AsyncGenerator<Example> {
    for (const graph of graphs) {
      const snapshot = await labelledGraph(graph.triples, typed ? graph.types : undefined);
      for await (const example of this.examples(new RealQuestions(graph, snapshot, this.random), snapshot, tries)) {
        if (example.rightRoutes.size > 0) yield (this.random.chance(0.2) && withoutAnswer(example)) || example;
      }
    }
  }

  private async *examples(
    questions: { next(): Generated },
    snapshot: Snapshot,
    tries: number,
  ): AsyncGenerator<Example> {
    while (tries-- > 0) {
      try {
        yield await this.exampleOf(questions.next(), snapshot);
      } catch (error) {
        if (!(error instanceof Unsayable)) throw error;
      }
    }
  }

  private async exampleOf({ question: text, topics, answers }: Generated, snapshot: Snapshot): Promise<Example> {
    const [question] = placeTopics(
      wordsOf(text),
      topics.map(({ name }) => name),
      snapshot,
    );
    if (question?.topics.length !== topics.length) throw new Unsayable();
    const subgraph = await retrieve(snapshot, question, this.embed);
    const isMeant = (route: Route): boolean => {
      const { label } = snapshot.nodes[question.topics[route.topic].nodes[0]];
      const tests = topics.find(({ name }) => name === label)?.steps ?? [];
      const passes = (step: number, at: number): boolean =>
        tests[at](snapshot.links.relationOf(step), isBackward(step));
      return tests.length === route.depth && route.steps.every(passes);
    };
    const right = subgraph.routes.filter(isMeant);
    const isReached = (node: number): boolean =>
      question.topics.every((_, topic) =>
        right.some((route) => route.topic === topic && route.reaches(node) && route.continuesFrom(node)),
      );
    const isRight = answers ? (node: number): boolean => answers.includes(snapshot.nodes[node].label) : isReached;
    return { subgraph, rightRoutes: new Set(right), exact: answers !== undefined, isRight, proposed: [] };
  }
}
