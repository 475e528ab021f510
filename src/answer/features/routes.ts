import { EXAMPLES, isBackward, reverse } from '../../graph/links.js';
import { isCapitalised } from '../../graph/words.js';
import type { Embed } from '../../inference/onnx.js';
import { Numbering } from '../../runtime/collections.js';
import { viewFrom, type ViewWord } from '../question.js';
import { relationText } from '../relation-text.js';
import { MAX_DEPTH, type Subgraph } from '../retrieve.js';
import type { Route } from '../route.js';
import { floats, integers, stack, table, type Tensors } from './tensors.js';
import {
  isPlainWord,
  kindText,
  kinshipFlags,
  KINSHIPS,
  lookupsOf,
  nodeTraits,
  NODE_TRAITS,
  wordTraits,
  WORD_TRAITS,
} from './traits.js';

/**
 * The inputs of the network's first half, which scores routes. The trainer reads what this class writes, so the
 * two cannot differ. `models/trainer/inputs.py` says what each tensor holds.
 */
export class RouteFeatures {
  /** Each text that needs a vector. Row 0 is padding. */
  readonly texts = new Numbering<string>();
  /** The question as seen from each topic. Every view has the same number of words. */
  readonly views: ViewWord[][];
  /** All inputs but the vectors. */
  readonly tensors: Tensors;
  private readonly steps = new Numbering<Route>();

  constructor(private readonly subgraph: Subgraph) {
    this.text('');
    this.views = subgraph.question.topics.map((topic) => viewFrom(topic, subgraph.question));
    this.tensors = { ...this.viewTensors(), ...this.levelTensors(), ...this.stepTensors(), ...this.kinTensors() };
    this.tensors.text_traits = floats(this.texts.values.map(wordTraits), WORD_TRAITS, [1, this.texts.values.length]);
  }

  /** `context` holds each view's words as they read in the question. */
  async withVectors(embed: Embed, context: Float32Array[][]): Promise<Tensors> {
    return { ...this.tensors, text_vectors: stack([await embed(this.texts.values)]), word_context: stack(context) };
  }

  private text(text: string): number {
    return this.texts.add(text, text);
  }

  private viewTensors(): Tensors {
    const { snapshot, question } = this.subgraph;
    const flags = ({ role, word }: ViewWord, position: number): boolean[] => [
      role === 'focus',
      role === 'topic',
      role === 'word' && position > 0 && isCapitalised(word),
    ];
    const { length } = this.views[0];
    return {
      view_question: integers(this.views.map(() => 0)),
      view_kind: integers(question.topics.map(({ nodes }) => this.text(kindText(snapshot, nodes[0])))),
      word_texts: table(
        this.views.map((view) => view.map(({ text }) => this.text(text))),
        length,
      ),
      word_flags: floats(
        this.views.flatMap((view) => view.map(flags)),
        3,
        [this.views.length, length],
      ),
    };
  }

  /** Each pair of a question's word and a one-word text that the dictionary relates. */
  private kinTensors(): Tensors {
    const texts = [...this.texts.values.entries()].filter(([, text]) => isPlainWord(text));
    const pairs: { view: number; word: number; text: number; flags: number[] }[] = [];
    for (const [word, asked] of lookupsOf(this.views[0]).entries()) {
      const flagsOf = kinshipFlags(asked);
      for (const [text, stated] of asked.length > 0 ? texts : []) {
        const flags = flagsOf([stated]);
        if (flags) for (const view of this.views.keys()) pairs.push({ view, word, text, flags });
      }
    }
    return {
      kin_view: integers(pairs.map(({ view }) => view)),
      kin_text: integers(pairs.map(({ text }) => text)),
      kin_word: integers(pairs.map(({ word }) => word)),
      kin_flags: floats(
        pairs.map(({ flags }) => flags),
        KINSHIPS,
      ),
    };
  }

  private stepTensors(): Tensors {
    const { snapshot } = this.subgraph;
    const steps = this.steps.values.map(({ topic, step }) => {
      const relation = snapshot.links.relationOf(step);
      return { topic, step, examples: snapshot.links.examplesOf(step), relation, text: relationText(relation) };
    });
    const words = steps.map(({ text }) => [...text.own, ...text.context].map((word) => this.text(word)));
    const kinds = steps.map(({ examples }) => examples.map((node) => this.text(kindText(snapshot, node))));
    const flags = steps.map(({ step, relation: { qualifier }, text, examples }) => [
      isBackward(step),
      qualifier?.from === 'subject',
      qualifier?.from === 'object',
      !qualifier && text.context.length > 0,
      ...nodeTraits(snapshot, examples[0]),
    ]);
    return {
      step_view: integers(steps.map(({ topic }) => topic)),
      step_words: table(words, Math.max(...words.map(({ length }) => length))),
      step_own: integers(steps.map(({ text }) => text.own.length)),
      step_phrase: integers(steps.map(({ text }) => this.text(text.phrase))),
      step_kinds: table(kinds, EXAMPLES),
      step_flags: floats(flags, 4 + NODE_TRAITS),
    };
  }

  private levelTensors(): Tensors {
    const { snapshot, routes } = this.subgraph;
    const positions = new Map<Route, number>();
    const tensors: Tensors = {};
    for (let depth = 1; depth <= MAX_DEPTH; depth++) {
      const level = routes.filter((route) => route.depth === depth);
      level.forEach((route, position) => positions.set(route, position));
      const flags = level.map((route) => {
        const { origin, parent, step, sample } = route;
        const [first] = sample;
        const isOnlyTopic = sample.size === 1 && origin.nodes.has(first);
        const turnsBack = parent !== undefined && step === reverse(parent.step);
        const size = Math.log(Math.min(sample.size, 200)) / 4;
        return [size, isOnlyTopic, turnsBack, parent?.step === step, route.returns, ...nodeTraits(snapshot, first)];
      });
      const parents = level.map(({ parent, topic }) => (parent ? positions.get(parent)! : topic));
      tensors[`route${depth}_parent`] = integers(parents);
      tensors[`route${depth}_step`] = integers(
        level.map((route) => this.steps.add(`${route.topic} ${route.step}`, route)),
      );
      tensors[`route${depth}_flags`] = floats(flags, 5 + NODE_TRAITS);
    }
    return tensors;
  }
}
