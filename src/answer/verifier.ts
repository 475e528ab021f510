import { readFile } from 'node:fs/promises';
import type { Snapshot } from '../graph/snapshot.js';
import { wordsOf } from '../graph/words.js';
import { ENCODER_NAME, type Onnx, type RunModel } from '../inference/onnx.js';
import type { QuestionEncoder } from '../inference/question-encoder.js';
import { groupBy, maxBy } from '../runtime/collections.js';
import { packagePath } from '../runtime/package-path.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { Features } from './features.js';
import { Inquiry } from './inquiry.js';
import { findTopics, placeTopics } from './link.js';
import { MAX_QUESTION_WORDS, MAX_TOPICS, type LinkedQuestion } from './question.js';
import { retrieve } from './retrieve.js';

export interface Query {
  question: string;
  /** Labels or IRIs. Found in the question when absent. */
  topics?: string[] | null;
}

/** Why a question cannot be put to a graph at all. */
export interface Refusal {
  refusal: string;
}

interface ModelCard {
  name: string;
  encoder: string;
  threshold: number;
}

const MAX_QUESTION_LENGTH = 2000;

export function checkQuery({ question, topics }: Query): void {
  if (!question.trim()) throw new UserError('BAD_USER_INPUT', 'The question is empty. Write one.');
  if (question.length > MAX_QUESTION_LENGTH || wordsOf(question).length > MAX_QUESTION_WORDS) {
    throw new UserError(
      'LIMIT_EXCEEDED',
      `A question may have ${MAX_QUESTION_WORDS} words and ${MAX_QUESTION_LENGTH} characters. Shorten it.`,
    );
  }
  if (topics && topics.length > MAX_TOPICS)
    throw new UserError('LIMIT_EXCEEDED', `A question may have ${MAX_TOPICS} topics. Give fewer.`);
}

/** The graph network that judges answers. */
export class Verifier {
  private constructor(
    readonly name: string,
    /** The risk above which an answer is flagged. */
    readonly threshold: number,
    private readonly run: RunModel,
  ) {}

  static async load(onnx: Onnx): Promise<Verifier> {
    const card = JSON.parse(await readFile(packagePath('models/verifier.json'), 'utf8')) as ModelCard;
    if (card.encoder !== ENCODER_NAME)
      throw new Error(`The verifier was trained on ${card.encoder}, not on ${ENCODER_NAME}.`);
    return new Verifier(card.name, card.threshold, await onnx.open(packagePath('models/verifier.onnx')));
  }

  /** Links the question's topics, retrieves the routes around them and scores each. */
  async inquire(snapshot: Snapshot, { question, topics }: Query, encoder: QuestionEncoder): Promise<Inquiry | Refusal> {
    if (snapshot.tripleCount === 0) return { refusal: 'The graph is empty.' };
    const words = wordsOf(question);
    if (words.length === 0) return { refusal: 'The question has no words.' };
    const readings = topics?.length ? placeTopics(words, topics, snapshot) : findTopics(words, snapshot);
    if (readings.length === 0) {
      return {
        refusal: topics?.length
          ? `The graph has nothing called ${quoted(topics[0])}.`
          : 'The question names nothing that is in the graph.',
      };
    }
    const tried: Inquiry[] = [];
    // A reading with more topics honours more of the question, so it wins if it leads anywhere.
    for (const group of groupBy(readings, (reading) => reading.topics.length).values()) {
      const inquiries = await Promise.all(group.map((reading) => this.open(snapshot, reading, encoder)));
      const best = maxBy(inquiries, ({ promise }) => promise)!;
      if (best.promise > 0) return best;
      tried.push(best);
    }
    return maxBy(tried, ({ promise }) => promise)!;
  }

  private async open(snapshot: Snapshot, question: LinkedQuestion, encoder: QuestionEncoder): Promise<Inquiry> {
    const features = new Features(await retrieve(snapshot, question, encoder.embed));
    const score = async (nodes: number[]): Promise<Record<string, Float32Array>> =>
      this.run(await features.withVectors(nodes, encoder));
    // The network wants one candidate, whose score is not used here.
    const { routes } = await score([question.topics[0].nodes[0]]);
    return new Inquiry(features.subgraph, routes, async (nodes) => (await score(nodes)).candidates, this.threshold);
  }
}
