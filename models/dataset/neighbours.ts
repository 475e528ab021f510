import { kinship } from '../../src/answer/english/kinship.js';
import { contentWords, foldedWords } from '../../src/graph/words.js';
import type { Embed } from '../../src/inference/onnx.js';
import { dot } from '../../src/inference/vectors.js';
import { upsert } from '../../src/runtime/collections.js';
import { allPhrases, type Entry } from './entry.js';

const NEAREST = 10;

export const entryWords = (entry: Entry): string[] => contentWords(allPhrases(entry).flatMap(foldedWords));

/** By the dictionary, some word of one says what a word of the other does. */
export const mayMeanTheSame = (a: Entry, b: Entry): boolean =>
  entryWords(a).some((word) =>
    entryWords(b).some((other) => {
      const { same, derived, synonym } = kinship(word, other);
      return Math.max(same, derived, synonym) >= 0.45;
    }),
  );

/** Finds the relations that the encoder takes for a given one, although they mean something else. */
export async function neighbourFinder(entries: Entry[], embed: Embed): Promise<(entry: Entry) => Entry[]> {
  const vectors = await embed(entries.map((entry) => entryWords(entry)[0] ?? ''));
  const positions = new Map(entries.map((entry, at) => [entry, at]));
  const found = new Map<Entry, Entry[]>();
  return (entry) =>
    upsert(found, entry, () => {
      const vector = vectors[positions.get(entry) ?? -1];
      const scored = vector ? entries.map((other, at) => ({ other, score: dot(vector, vectors[at]) })) : [];
      const near = scored
        .filter(({ score }) => score > 0.35)
        .sort((a, b) => b.score - a.score)
        .slice(0, 2 * NEAREST);
      return near
        .map(({ other }) => other)
        .filter((other) => !mayMeanTheSame(entry, other))
        .slice(0, NEAREST);
    });
}
