import { isBackward, reverse, type Step } from '../graph/links.js';
import type { Snapshot } from '../graph/snapshot.js';
import { contentWords, isCapitalised, isFunctionWord } from '../graph/words.js';
import type { PlainTensor } from '../inference/onnx.js';
import type { QuestionEncoder } from '../inference/question-encoder.js';
import { Numbering } from '../runtime/collections.js';
import { kinship, KINSHIPS } from './english/kinship.js';
import { floats, integers, stack, table } from './tensors.js';
import { kindText, nodeTraits, NODE_TRAITS, overlapWith, wordTraits } from './traits.js';
import { askingWords, viewFrom, type ViewWord } from './question.js';
import { MAX_RELATION_WORDS, relationText } from './relation-text.js';
import { MAX_DEPTH, reaches, type Route, type Subgraph } from './retrieve.js';

const KIND_SAMPLES = 3;
const NEIGHBOURS = 12;

/**
 * The verifier's inputs for one question. The trainer reads what this class writes, so the two cannot differ.
 * `models/trainer/inputs.py` says what each tensor holds.
 */
export class Features {
  /** Each text that needs a vector. Row 0 is padding. */
  readonly texts = new Numbering<string>();
  /** The question as seen from each topic. */
  readonly views: ViewWord[][];
  private readonly steps = new Numbering<Route>();
  private readonly routeTensors: Record<string, PlainTensor>;
  private context?: Promise<Float32Array[][]>;

  constructor(readonly subgraph: Subgraph) {
    this.text('');
    this.views = subgraph.question.topics.map((topic) => viewFrom(topic, subgraph.question));
    for (const route of subgraph.routes) this.steps.add(stepKey(route.topic, route.step), route);
    this.routeTensors = { ...this.viewTensors(), ...this.stepTensors(), ...this.levelTensors() };
  }

  /** All inputs but the vectors, which `withVectors` adds. */
  tensors(candidates: number[]): Record<string, PlainTensor> {
    const tensors = { ...this.routeTensors, ...this.candidateTensors(candidates) };
    return { ...tensors, ...this.kinTensors(), text_traits: floats(this.texts.values.map(wordTraits), 1) };
  }

  async withVectors(candidates: number[], encoder: QuestionEncoder): Promise<Record<string, PlainTensor>> {
    const tensors = this.tensors(candidates);
    this.context ??= Promise.all(this.views.map((view) => encoder.embedInContext(view.map(({ text }) => text))));
    const [context, vectors] = await Promise.all([this.context, encoder.embed([...this.texts.values])]);
    return { ...tensors, text_vectors: stack([vectors]), word_context: stack(context) };
  }

  private text(text: string): number {
    return this.texts.add(text, text);
  }

  private viewTensors(): Record<string, PlainTensor> {
    const { snapshot, question } = this.subgraph;
    const flags = ({ role, word }: ViewWord, position: number): boolean[] => [
      role === 'focus',
      role === 'topic',
      role === 'word' && position > 0 && isCapitalised(word),
    ];
    // Every view has the same number of words.
    return {
      view_question: integers(this.views.map(() => 0)),
      view_kind: integers(question.topics.map(({ nodes }) => this.text(kindText(snapshot, nodes[0])))),
      word_texts: table(
        this.views.map((view) => view.map(({ text }) => this.text(text))),
        this.views[0].length,
      ),
      word_flags: floats(
        this.views.flatMap((view) => view.map(flags)),
        this.views.length,
      ),
    };
  }

  /** Each pair of a question's word and a one-word text that the dictionary relates. */
  private kinTensors(): Record<string, PlainTensor> {
    const isWord = (text: string): boolean => /^[^\s\p{Lu}]+$/u.test(text) && !isFunctionWord(text);
    const texts = [...this.texts.values.entries()].filter(([, text]) => isWord(text));
    const related = [...this.views[0].entries()]
      .filter(([, { text, role }]) => role === 'word' && isWord(text))
      .flatMap(([word, asked]) =>
        texts.map(([text, other]) => ({ word, text, flags: Object.values(kinship(asked.text, other)) })),
      )
      .filter(({ flags }) => flags.some(Boolean));
    const pairs = [...this.views.keys()].flatMap((view) => related.map((pair) => ({ view, ...pair })));
    return {
      kin_view: integers(pairs.map(({ view }) => view)),
      kin_text: integers(pairs.map(({ text }) => text)),
      kin_word: integers(pairs.map(({ word }) => word)),
      kin_flags: { ...floats(pairs.map(({ flags }) => flags)), dims: [pairs.length, KINSHIPS] },
    };
  }

  private stepTensors(): Record<string, PlainTensor> {
    const { snapshot } = this.subgraph;
    const steps = this.steps.values.map(({ topic, step, nodes }) => {
      const relation = snapshot.links.relationOf(step);
      const samples = first(nodes, KIND_SAMPLES);
      return { topic, step, samples, qualifier: relation.qualifier, ...relationText(relation) };
    });
    const words = steps.map(({ own, context }) => [...own, ...context].map((word) => this.text(word)));
    const kinds = steps.map(({ samples }) => samples.map((node) => this.text(kindText(snapshot, node))));
    return {
      step_view: integers(steps.map(({ topic }) => topic)),
      step_words: table(words, MAX_RELATION_WORDS),
      step_own: integers(steps.map(({ own }) => own.length)),
      step_phrase: integers(steps.map(({ phrase }) => this.text(phrase))),
      step_kinds: table(kinds, KIND_SAMPLES),
      step_flags: floats(
        steps.map(({ step, qualifier, context, samples }) => [
          isBackward(step),
          qualifier?.from === 'subject',
          qualifier?.from === 'object',
          !qualifier && context.length > 0,
          ...nodeTraits(snapshot, samples[0]),
        ]),
      ),
    };
  }

  private levelTensors(): Record<string, PlainTensor> {
    const { snapshot, question, routes } = this.subgraph;
    const positions = new Map<Route, number>();
    const tensors: Record<string, PlainTensor> = {};
    for (let depth = 1; depth <= MAX_DEPTH; depth++) {
      const level = routes.filter((route) => route.depth === depth);
      level.forEach((route, position) => positions.set(route, position));
      const flags = level.map(({ topic, parent, step, nodes }) => {
        const hasTopic = question.topics[topic].nodes.some((node) => nodes.has(node));
        const turnsBack = parent !== undefined && step === reverse(parent.step);
        const sample = nodeTraits(snapshot, first(nodes, 1)[0]);
        return [Math.log(nodes.size) / 4, hasTopic && nodes.size === 1, turnsBack, parent?.step === step, ...sample];
      });
      tensors[`route${depth}_parent`] = integers(
        level.map(({ parent, topic }) => (parent ? positions.get(parent)! : topic)),
      );
      tensors[`route${depth}_step`] = integers(level.map(({ topic, step }) => this.steps.find(stepKey(topic, step))!));
      tensors[`route${depth}_flags`] = { ...floats(flags), dims: [level.length, 4 + NODE_TRAITS] };
    }
    return tensors;
  }

  private candidateTensors(candidates: number[]): Record<string, PlainTensor> {
    const { snapshot, question, routes } = this.subgraph;
    const overlap = overlapWith(contentWords(askingWords(question).map(({ text }) => text)));
    const isTopic = (node: number): boolean => question.topics.some(({ nodes }) => nodes.includes(node));
    const describe = (node: number): (number | boolean)[] => [
      isTopic(node),
      ...overlap(snapshot.nodes[node].label),
      ...nodeTraits(snapshot, node),
    ];
    const reach = candidates.flatMap((node, candidate) =>
      routes.flatMap((route, position) =>
        reaches(this.subgraph, route, node) ? [{ slot: candidate * this.views.length + route.topic, position }] : [],
      ),
    );
    const edges = candidates.flatMap((node, candidate) =>
      this.neighbours(snapshot, node).map((edge) => ({ candidate, ...edge })),
    );
    return {
      candidate_view: integers(candidates.map(() => 0)),
      candidate_label: integers(candidates.map((node) => this.text(snapshot.nodes[node].label))),
      candidate_kind: integers(candidates.map((node) => this.text(kindText(snapshot, node)))),
      candidate_flags: floats(candidates.map(describe)),
      slot_candidate: integers(candidates.flatMap((_, candidate) => this.views.map(() => candidate))),
      slot_view: integers(candidates.flatMap(() => [...this.views.keys()])),
      reach_slot: integers(reach.map(({ slot }) => slot)),
      reach_route: integers(reach.map(({ position }) => position)),
      edge_candidate: integers(edges.map(({ candidate }) => candidate)),
      edge_step: integers(edges.map(({ step }) => step)),
      edge_flags: { ...floats(edges.map(({ node }) => describe(node))), dims: [edges.length, 3 + NODE_TRAITS] },
    };
  }

  /** One neighbour for each step that leaves a candidate and that some route takes. */
  private neighbours({ links }: Snapshot, node: number): { step: number; node: number }[] {
    const known = (step: Step): number | undefined => this.steps.find(stepKey(0, step));
    return links
      .stepsFrom(node)
      .filter((step) => known(step) !== undefined)
      .slice(0, NEIGHBOURS)
      .map((step) => ({ step: known(step)!, node: links.target(links.along(node, step)[0]) }));
  }
}

const stepKey = (topic: number, step: Step): string => `${topic} ${step}`;

function first(nodes: Set<number>, count: number): number[] {
  const taken: number[] = [];
  for (const node of nodes) if (taken.push(node) === count) break;
  return taken;
}
