import { unique } from '../runtime/collections.js';
import type { Embed } from './onnx.js';

export interface VectorCache {
  find(texts: string[]): Promise<(Float32Array | undefined)[]> | (Float32Array | undefined)[];
  keep(texts: string[], vectors: Float32Array[]): Promise<void> | void;
}

/** Embeds only the distinct texts that the cache lacks. */
export function cachedEmbed(embed: Embed, cache: VectorCache): Embed {
  return async (texts) => {
    if (texts.length === 0) return [];
    const found = await cache.find(texts);
    const missing = unique(texts.filter((_, index) => !found[index]));
    if (missing.length === 0) return found as Float32Array[];
    const vectors = await embed(missing);
    await cache.keep(missing, vectors);
    const fresh = new Map(missing.map((text, index) => [text, vectors[index]]));
    return texts.map((text, index) => found[index] ?? fresh.get(text)!);
  };
}

/** Keeps every vector in memory for as long as the returned function lives. */
export function remembering(embed: Embed): Embed {
  const known = new Map<string, Float32Array>();
  return cachedEmbed(embed, {
    find: (texts) => texts.map((text) => known.get(text)),
    keep: (texts, vectors) => texts.forEach((text, index) => known.set(text, vectors[index])),
  });
}
