import { contentWords, foldedWords } from '../graph/words.js';
import type { Embed } from '../inference/onnx.js';
import { cosine } from '../inference/vectors.js';
import { compareText, groupBy, unique } from '../runtime/collections.js';
import { quoted } from '../runtime/user-error.js';
import type { Mention } from './draft.js';
import { everydayKinds } from './everyday-kinds.js';
import type { Judge } from './judge.js';
import type { Kinds } from './kinds.js';
import type { MentionUse } from './mentions.js';

/** The mentions of one entity. */
export type Cluster = MentionUse[];

export const labelOf = ({ mention: [label] }: MentionUse): string => label;
const typeOf = ({ mention: [, type] }: MentionUse): string => type;
const scopeOf = ({ mention: [, , scope] }: MentionUse): string => scope;

/** Equal for names that differ only in case, spacing or punctuation. What stands between digits, or before one, counts. */
export const mergeKey = (label: string): string =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d)[\s\p{P}]+(?=\d)|^-(?=\d)|[#%]|([\s\p{P}])/gu, (kept, dropped) => (dropped ? '' : kept)) || label;

/** Equal for mentions that may be one entity, going by name alone. */
export const namesakeKey = ([label, , scope]: Mention): string => `${scope}\n${mergeKey(label)}`;

export const byExactName = (uses: MentionUse[]): Cluster[] => [
  ...groupBy(uses, (use) => `${scopeOf(use)}\n${labelOf(use)}`).values(),
];

/** Merges mentions whose names differ only in spelling, unless they are different kinds of thing. */
export function byName(uses: MentionUse[], kinds: Kinds): Cluster[] {
  const namesakes = groupBy(uses, ({ mention }) => namesakeKey(mention));
  return [...namesakes.values()].flatMap((group) => {
    if (group.length === 1) return [group];
    const clusters: Cluster[] = [];
    // Mentions of a known kind come first, since the others join whichever of them they can.
    const rank = (use: MentionUse): number => (typeOf(use) ? 1 + Math.min(1, everydayKinds(typeOf(use)).length) : 0);
    for (const use of group.toSorted(
      (a, b) => rank(b) - rank(a) || compareText(String(a.mention), String(b.mention)),
    )) {
      const fitting = clusters.filter((cluster) => !conflicts(cluster, [use], kinds));
      const near = fitting.length > 1 ? fitting.filter((cluster) => shareSource(cluster, [use])) : fitting;
      const home =
        near.length === 1
          ? near[0]
          : fitting.find((cluster) => cluster.every((other) => typeOf(other) === typeOf(use)));
      if (home) home.push(use);
      else clusters.push([use]);
    }
    return clusters;
  });
}

const conflicts = (a: Cluster, b: Cluster, kinds: Kinds): boolean =>
  a.some((one) => b.some((other) => kinds.conflict(typeOf(one), typeOf(other))));

function shareSource(a: Cluster, b: Cluster): boolean {
  const sources = (cluster: Cluster): string[] =>
    cluster.flatMap(({ facts }) => facts.map(({ source }) => source.name));
  const names = new Set(sources(a));
  return sources(b).some((name) => names.has(name));
}

const NEAR = 0.8;
const NEIGHBOURS = 16;
/** A word in more names than this says nothing about which of them belong together. */
const COMMON = 50;

export interface JudgedMerge {
  kept: MentionUse;
  merged: MentionUse;
  actor: string;
}

/** Merges clusters that the model judges to be one thing. Candidates share a rare word and embed closely. */
export async function byJudgement(
  clusters: Cluster[],
  kinds: Kinds,
  embed: Embed,
  judge: Judge,
): Promise<{ clusters: Cluster[]; merges: JudgedMerge[] }> {
  const judged = clusters.filter(([use]) => !scopeOf(use) && judge.canDecide(use.facts[0]));
  const wordsOf = new Map(judged.map((cluster) => [cluster, unique(contentWords(foldedWords(labelOf(cluster[0]))))]));
  const byWord = groupBy(
    judged.flatMap((cluster) => wordsOf.get(cluster)!.map((word) => ({ word, cluster }))),
    ({ word }) => word,
  );
  const numbers = (cluster: Cluster): string => String(labelOf(cluster[0]).match(/\d+|\b[IVX]+$|\b[JS]r\b/g));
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
  const pairs = neighbours.filter((_, at) => cosine(vectors[2 * at], vectors[2 * at + 1]) >= NEAR);
  const chosen = await judge.choose(
    pairs.map(([[a], [b]]) => ({
      fact: a.facts[0],
      question: `Is ${quoted(labelOf(a))} the very same thing as ${quoted(labelOf(b))} in ${JSON.stringify(b.facts[0].quote.text)}?`,
      options: () => [{ text: 'the same thing', value: true }],
    })),
  );

  const homes = new Map<Cluster, Cluster>();
  const homeOf = (cluster: Cluster): Cluster => (homes.has(cluster) ? homeOf(homes.get(cluster)!) : cluster);
  const merges = pairs.flatMap(([a, b], at): JudgedMerge[] => {
    const [home, other] = [homeOf(a), homeOf(b)];
    if (!chosen[at] || home === other || conflicts(home, other, kinds)) return [];
    home.push(...other);
    homes.set(other, home);
    return [{ kept: a[0], merged: b[0], actor: chosen[at].actor }];
  });
  return { clusters: clusters.filter((cluster) => !homes.has(cluster)), merges };
}
