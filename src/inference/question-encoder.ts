import { LRUCache } from 'lru-cache';
import { cachedEmbed } from './cached-embed.js';
import { Priority, type Embed, type Onnx } from './onnx.js';

export interface QuestionEncoder {
  embed: Embed;
  embedInContext(words: string[]): Promise<Float32Array[]>;
}

/** About 100 MB. */
const CACHED_LABELS = 60_000;

/** Encoders for answering that share one bounded cache of labels. No entry crosses from one scope to another. */
export class QuestionEncoders {
  private readonly labels = new LRUCache<string, Float32Array>({ max: CACHED_LABELS });

  constructor(private readonly onnx: Onnx) {}

  of(scope: string): QuestionEncoder {
    const { onnx, labels } = this;
    return {
      embedInContext: (words) => onnx.embedInContext(words),
      embed: cachedEmbed((texts) => onnx.embed(texts, Priority.Question), {
        find: (texts) => texts.map((text) => labels.get(`${scope} ${text}`)),
        keep: (texts, vectors) => texts.forEach((text, index) => labels.set(`${scope} ${text}`, vectors[index])),
      }),
    };
  }

  forget(scope: string): void {
    for (const key of [...this.labels.keys()]) if (key.startsWith(scope)) this.labels.delete(key);
  }
}
