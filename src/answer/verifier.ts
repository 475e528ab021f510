import type { Snapshot } from '../graph/snapshot.js';
import { wordsOf } from '../graph/words.js';
import type { QuestionEncoder } from '../inference/question-encoder.js';
import { groupBy, maxBy } from '../runtime/collections.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { conditionalReadings, type Condition, type Sentences } from './conditions.js';
import { hasEnglishPredicates, readsAsEnglish } from './english/language.js';
import { plainWords } from './forms.js';
import { Inquiry } from './inquiry.js';
import { findTopics } from './link/find.js';
import { placeTopics } from './link/place.js';
import type { Network } from './network.js';
import { MAX_QUESTION_WORDS, MAX_TOPICS, type LinkedQuestion } from './question.js';
import { SupportFinder } from './support.js';

export interface Query {
  question: string;
  /** Labels or IRIs. Found in the question when absent. */
  topics?: string[] | null;
}

/** Why a question cannot be put to a graph at all. */
export interface Refusal {
  refusal: string;
}

const MAX_QUESTION_LENGTH = 2000;
/** Both are logits. */
const [SURE, HEAD_START] = [6, 2];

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

/** Puts questions to one graph, and chooses among the ways to read each. */
export class Verifier {
  constructor(
    private readonly network: Network,
    readonly snapshot: Snapshot,
    readonly encoder: QuestionEncoder,
    readonly sentences: Sentences,
    private readonly threshold = network.card.threshold,
  ) {}

  /** Links the question's topics, retrieves the routes around them and scores each. */
  async inquire({ question, topics }: Query): Promise<Inquiry | Refusal> {
    const { snapshot } = this;
    if (snapshot.tripleCount === 0) return { refusal: 'The graph is empty.' };
    const words = wordsOf(question);
    if (words.length === 0) return { refusal: 'The question has no words.' };
    const readings = topics?.length ? placeTopics(words, topics, snapshot) : await findTopics(words, snapshot);
    if (readings.length === 0) {
      return {
        refusal: topics?.length
          ? `The graph has nothing called ${quoted(topics[0])}.`
          : 'The question names nothing that is in the graph.',
      };
    }
    // An English graph's jargon does not count against a question.
    const isJargon = (word: string): boolean =>
      snapshot.links.vocabulary.has(word) && hasEnglishPredicates(snapshot.links);
    if (
      !readsAsEnglish(
        plainWords(readings[0])
          .map(({ text }) => text)
          .filter((word) => !isJargon(word)),
      )
    )
      return { refusal: 'The verifier reads English only, and the question does not read as English.' };
    const whole = await this.choose(readings);
    return whole
      ? ((await this.withCondition(whole)) ?? whole)
      : { refusal: 'The graph has no facts about what the question names.' };
  }

  /** A reading with more topics honours more of the question, so it has a head start, and wins if the network is sure. */
  private async choose(readings: LinkedQuestion[]): Promise<Inquiry | undefined> {
    const tried: Inquiry[] = [];
    for (const group of groupBy(readings, (reading) => reading.topics.length).values()) {
      const opened = await Promise.all(group.map((reading) => this.open(reading)));
      tried.push(...opened.filter((inquiry) => inquiry !== undefined));
      if (tried.some(({ promise }) => promise > SURE)) break;
    }
    return maxBy(
      tried,
      ({ promise, subgraph }) => promise + (promise > 0 ? HEAD_START * subgraph.question.topics.length : 0),
    );
  }

  /** A statement's own dates know best. Any other condition is looked for only when the triples have no answer. */
  private async withCondition(whole: Inquiry): Promise<Inquiry | undefined> {
    for (const { condition, ...reading } of conditionalReadings(whole.subgraph.question)) {
      if (!condition.period && whole.promise > 0) continue;
      const inquiry = await this.open(reading, condition);
      if (await inquiry?.decidesCondition()) return inquiry;
    }
    return undefined;
  }

  /** Scores the routes of one reading. */
  async open(question: LinkedQuestion, condition?: Condition): Promise<Inquiry | undefined> {
    const { snapshot, encoder, network } = this;
    const scores = await network.score(snapshot, question, encoder);
    const finder = new SupportFinder(snapshot, question, this.sentences, condition);
    return scores && new Inquiry(scores, finder, this.threshold);
  }
}
