import { LRUCache } from 'lru-cache';
import { upsert } from '../runtime/collections.js';
import { cachedEmbed } from './cached-embed.js';
import { Priority, type Embed, type Onnx } from './onnx.js';

export interface QuestionEncoder {
  embed: Embed;
  embedInContext(words: string[]): Promise<Float32Array[]>;
}

/** About 100 MB. */
const CACHED_LABELS = 60_000;
const MAX_SCOPES = 200;

/** Encoders for answering that share one bounded cache of labels. A scope finds only those that it has embedded itself. */
export class QuestionEncoders {
  private readonly labels = new LRUCache<string, { vector: Float32Array; scopes: Set<string> }>({ max: CACHED_LABELS });

  constructor(private readonly onnx: Onnx) {}

  of(scope: string): QuestionEncoder {
    const { onnx, labels } = this;
    return {
      embedInContext: (words) => onnx.embedInContext(words),
      embed: cachedEmbed((texts) => onnx.embed(texts, Priority.Question), {
        find: (texts) =>
          texts.map((text) => labels.get(text)).map((known) => (known?.scopes.has(scope) ? known.vector : undefined)),
        keep: (texts, vectors) =>
          texts.forEach((text, at) => {
            const { scopes } = upsert(labels, text, () => ({ vector: vectors[at], scopes: new Set<string>() }));
            if (scopes.size === MAX_SCOPES) scopes.clear();
            scopes.add(scope);
          }),
      }),
    };
  }

  /** The empty scope stands for all. */
  forget(scope: string): void {
    for (const [text, { scopes }] of [...this.labels])
      if (!scope || (scopes.delete(scope) && scopes.size === 0)) this.labels.delete(text);
  }
}
