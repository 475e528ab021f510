import { readFile } from 'node:fs/promises';
import type { Snapshot } from '../graph/snapshot.js';
import { ENCODER_NAME, type Onnx, type RunModel } from '../inference/onnx.js';
import type { QuestionEncoder } from '../inference/question-encoder.js';
import { chunks } from '../runtime/collections.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { CandidateFeatures, type Candidate } from './features/candidates.js';
import { RouteFeatures } from './features/routes.js';
import { viewFrom, type LinkedQuestion } from './question.js';
import { retrieve, type Subgraph } from './retrieve.js';

interface ModelCard {
  name: string;
  encoder: string;
  /** The risk above which an answer is flagged. */
  threshold: number;
}

export interface Scores {
  subgraph: Subgraph;
  /** One for each route. */
  logits: ArrayLike<number>;
  /** For each candidate, the probability that it is a wrong answer. */
  risksOf(candidates: Candidate[]): Promise<number[]>;
}

const CANDIDATES_PER_RUN = 128;

/** The trained graph network. Its first half scores a question's routes once, and its second judges any nodes. */
export class Network {
  private constructor(
    readonly card: ModelCard,
    private readonly scoreRoutes: RunModel,
    private readonly judgeCandidates: RunModel,
  ) {}

  static async load(onnx: Onnx, folder: string): Promise<Network> {
    try {
      const card = JSON.parse(await readFile(`${folder}/verifier.json`, 'utf8')) as ModelCard;
      if (card.encoder !== ENCODER_NAME) throw new Error(`it was trained on ${card.encoder}, not on ${ENCODER_NAME}`);
      return new Network(card, await onnx.open(`${folder}/routes.onnx`), await onnx.open(`${folder}/candidates.onnx`));
    } catch (error) {
      throw new UserError(
        'BAD_SETTING',
        `The verifier in ${folder} cannot be used (${messageOf(error)}). Check VOUCHGRAPH_VERIFIER_DIR.`,
      );
    }
  }

  /** Undefined when no route leaves the question's topics. */
  async score(snapshot: Snapshot, question: LinkedQuestion, encoder: QuestionEncoder): Promise<Scores | undefined> {
    // The encoder's thread reads the question while this one walks the graph.
    const views = question.topics.map((topic) => viewFrom(topic, question).map(({ text }) => text));
    const context = Promise.all(views.map((words) => encoder.embedInContext(words)));
    const describe = async (): Promise<[Subgraph, RouteFeatures?]> => {
      const subgraph = await retrieve(snapshot, question, encoder.embed);
      return subgraph.routes.length > 0 ? [subgraph, new RouteFeatures(subgraph)] : [subgraph];
    };
    const [words, [subgraph, features]] = await Promise.all([context, describe()]);
    if (!features) return undefined;
    const reading = await this.scoreRoutes(await features.withVectors(encoder.embed, words));
    const risksOf = async (candidates: Candidate[]): Promise<number[]> => {
      const risks: number[] = [];
      for (const some of chunks(candidates, CANDIDATES_PER_RUN)) {
        const inputs = await new CandidateFeatures(subgraph, some).withVectors(encoder.embed);
        const { logits } = await this.judgeCandidates({ ...reading, ...inputs });
        for (const logit of logits.data) risks.push(1 / (1 + Math.exp(logit)));
      }
      return risks;
    };
    return { subgraph, logits: reading.scored_logits.data, risksOf };
  }
}
