import { Document } from '@langchain/core/documents';
import { BaseRetriever, type BaseRetrieverInput } from '@langchain/core/retrievers';
import type { Fact } from '../agent/facts.js';
import { ask } from '../agent/tools/ask.js';
import { Client } from '../client/client.js';
import { UserError } from '../runtime/user-error.js';
import type { VouchgraphOptions } from './options.js';

const wordsOf = ({ subject, predicate, object, qualifiers = [] }: Fact): string =>
  [subject, predicate, object, ...qualifiers].join(' | ');

/** Gives the verified answer to a question, and then each fact behind it with its quote. A refusal gives nothing. */
export class VouchgraphRetriever extends BaseRetriever {
  override lc_namespace = ['vouchgraph', 'retrievers'];
  // Truly private, so that no trace or log of the retriever shows the key.
  readonly #api: Client;
  readonly #graph: string;

  constructor({ url, key, graph, ...fields }: VouchgraphOptions & BaseRetrieverInput) {
    super(fields);
    this.#api = new Client({ url, key });
    this.#graph = graph;
  }

  override async _getRelevantDocuments(question: string): Promise<Document[]> {
    const result = await ask.run(this.#api, { graph: this.#graph, question }, {});
    const { evidence, accepted, rejected, ...answer } = result;
    if (result.outcome === 'FAILED') throw new UserError('CHAT_MODEL_FAILED', result.reason ?? result.summary);
    if (result.answer === null) return [];
    const origin = { graph: this.#graph, version: result.version };
    return [
      // A chain shows its model the content alone, so disputes and gaps must stand there.
      new Document({
        pageContent: JSON.stringify({ ...answer, rejected }),
        metadata: { ...origin, kind: 'answer', outcome: result.outcome, answer: result.answer, accepted },
      }),
      ...evidence.map((fact) => {
        const [{ text, ...where } = { text: '' }] = fact.quotes;
        return new Document({
          pageContent: `${wordsOf(fact)}\n${text}`.trim(),
          metadata: { ...origin, kind: 'fact', ...where },
        });
      }),
    ];
  }
}
