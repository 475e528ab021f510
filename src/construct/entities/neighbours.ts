import { contentWords, foldedWords } from '../../graph/words.js';
import type { Embed } from '../../inference/onnx.js';
import { dot } from '../../inference/vectors.js';
import { groupBy, unique } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Judge } from '../judge.js';
import { conflicts, labelOf, scopeOf, type Cluster, type Merge } from './clusters.js';
import type { Kinds } from './kinds.js';
import { numbersIn } from './names.js';

export interface Judging {
  kinds: Kinds;
  embed: Embed;
  judge: Judge;
}

const NEAR = 0.8;
const NEIGHBOURS = 16;
/** A word in more names than this says nothing about which of them belong together. */
const COMMON = 50;

/** The near names that the chat model judges to be one thing. Candidates share a rare word and embed closely. */
export async function judgedNeighbours(clusters: Cluster[], { kinds, embed, judge }: Judging): Promise<Merge[]> {
  const judged = clusters.filter(([use]) => !scopeOf(use) && use.facts.length > 0 && judge.canDecide(use.facts[0]));
  const wordsOf = new Map(judged.map((cluster) => [cluster, unique(contentWords(foldedWords(labelOf(cluster[0]))))]));
  const byWord = groupBy(
    judged.flatMap((cluster) => wordsOf.get(cluster)!.map((word) => ({ word, cluster }))),
    ({ word }) => word,
  );
  const numbers = (cluster: Cluster): string => numbersIn(labelOf(cluster[0]));
  const couldBeOne = (a: Cluster, b: Cluster): boolean => {
    const [short, long] = [wordsOf.get(a)!, wordsOf.get(b)!].sort((x, y) => x.length - y.length);
    return (
      short.filter((word) => long.includes(word)).length * 2 >= long.length &&
      numbers(a) === numbers(b) &&
      !conflicts(a, b, kinds)
    );
  };
  const neighbours = judged.flatMap((cluster) => {
    const sharing = wordsOf
      .get(cluster)!
      .flatMap((word) => (byWord.get(word)!.length > COMMON ? [] : byWord.get(word)!));
    const later = unique(sharing.map((entry) => entry.cluster)).filter(
      (other) => labelOf(other[0]) > labelOf(cluster[0]),
    );
    return later
      .filter((other) => couldBeOne(cluster, other))
      .slice(0, NEIGHBOURS)
      .map((other) => [cluster, other]);
  });

  const vectors = await embed(neighbours.flat().map(([use]) => labelOf(use)));
  const pairs = neighbours.filter((_, at) => dot(vectors[2 * at], vectors[2 * at + 1]) >= NEAR);
  const chosen = await judge.choose(
    'DEDUPLICATE',
    pairs.map(([[a], [b]]) => ({
      fact: a.facts[0],
      question: `Is ${quoted(labelOf(a))} the very same thing as ${quoted(labelOf(b))} in ${JSON.stringify(b.facts[0].quote.text)}?`,
      options: [{ text: 'the same thing', value: true }],
    })),
  );
  return pairs.flatMap(([[kept], [merged]], at): Merge[] =>
    chosen[at] ? [{ kept, merged, decidedBy: 'MODEL', actor: chosen[at].actor }] : [],
  );
}
