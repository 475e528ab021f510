import { isBackward } from '../../graph/links.js';
import { contentWords, foldedWords } from '../../graph/words.js';
import type { Embed } from '../../inference/onnx.js';
import { Numbering } from '../../runtime/collections.js';
import { viewFrom } from '../question.js';
import { relationText } from '../relation-text.js';
import type { Subgraph } from '../retrieve.js';
import type { Route } from '../route.js';
import { floats, integers, stack, table, type Tensors } from './tensors.js';
import { kindText, kinshipFlags, KINSHIPS, lookupsOf, nodeTraits, NODE_TRAITS } from './traits.js';

/** A node to judge, with the routes that lead to it. */
export interface Candidate {
  node: number;
  routes: Route[];
}

const NEIGHBOURS = 5;
const KIND_WORDS = 6;
const NO_KINSHIP = Array<number>(KINSHIPS).fill(0);

/** The inputs of the network's second half, which judges nodes. The first half's outputs come on top. */
export class CandidateFeatures {
  /** Each text that needs a vector. Row 0 is padding. */
  readonly texts = new Numbering<string>();
  /** All inputs but the vectors. */
  readonly tensors: Tensors;

  constructor(
    private readonly subgraph: Subgraph,
    candidates: Candidate[],
  ) {
    this.text('');
    this.tensors = { ...this.nodeTensors(candidates.map(({ node }) => node)), ...this.reachTensors(candidates) };
  }

  async withVectors(embed: Embed): Promise<Tensors> {
    return { ...this.tensors, label_vectors: stack([await embed(this.texts.values)]) };
  }

  private text(text: string): number {
    return this.texts.add(text, text);
  }

  private nodeTensors(nodes: number[]): Tensors {
    const { snapshot, question } = this.subgraph;
    const view = viewFrom(question.topics[0], question);
    const lookups = lookupsOf(view);
    const topicWords = question.topics.flatMap(({ nodes: [node] }) => foldedWords(snapshot.nodes[node].label));
    const described = nodes.map((node) => {
      const [label, kind] = [snapshot.nodes[node].label, kindText(snapshot, node)];
      const words = contentWords(foldedWords(label));
      const kindWords = contentWords(foldedWords(kind)).slice(-KIND_WORDS);
      const shareIn = (others: string[]): number =>
        words.filter((word) => others.includes(word)).length / (words.length || 1);
      return {
        texts: [this.text(label), this.text(kind), ...this.neighbourTexts(node)],
        flags: [
          question.topics.some((topic) => topic.nodes.includes(node)),
          shareIn(lookups.flat()),
          shareIn(topicWords),
          Math.log(Math.min(snapshot.links.stepsFrom(node).length || 1, 8)) / 2,
          ...nodeTraits(snapshot, node),
        ],
        byWord: lookups.map((asked) => kinshipFlags(asked)(kindWords) ?? NO_KINSHIP),
      };
    });
    return {
      candidate_view: integers(nodes.map(() => 0)),
      candidate_question: integers(nodes.map(() => 0)),
      candidate_texts: table(
        described.map(({ texts }) => texts),
        2 + 2 * NEIGHBOURS,
      ),
      candidate_flags: floats(
        described.map(({ flags }) => flags),
        4 + NODE_TRAITS,
      ),
      candidate_word_flags: floats(
        described.flatMap(({ byWord }) => byWord),
        KINSHIPS,
        [nodes.length, view.length],
      ),
    };
  }

  /** The relations that a node is the subject of, and then those it is the object of. They tell what it is. */
  private neighbourTexts(node: number): number[] {
    const { links } = this.subgraph.snapshot;
    return [false, true].flatMap((backward) => {
      const steps = links.stepsFrom(node).filter((step) => isBackward(step) === backward);
      return Array.from({ length: NEIGHBOURS }, (_, at) =>
        at < steps.length ? this.text(relationText(links.relationOf(steps[at])).phrase) : 0,
      );
    });
  }

  private reachTensors(candidates: Candidate[]): Tensors {
    const { question, routes } = this.subgraph;
    const views = [...question.topics.keys()];
    return {
      slot_candidate: integers(candidates.flatMap((_, candidate) => views.map(() => candidate))),
      slot_view: integers(candidates.flatMap(() => views)),
      reach_slot: integers(candidates.flatMap((one, at) => one.routes.map(({ topic }) => at * views.length + topic))),
      reach_route: integers(candidates.flatMap((one) => one.routes.map((route) => routes.indexOf(route)))),
    };
  }
}
