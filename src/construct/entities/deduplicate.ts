import { compareText, groupBy, uniqueBy } from '../../runtime/collections.js';
import { everydayKinds } from '../everyday-kinds.js';
import { conflicts, joined, labelOf, scopeOf, typeOf, type Cluster, type Clustering, type Merge } from './clusters.js';
import type { Kinds } from './kinds.js';
import type { MentionUse } from './mentions.js';
import { mergeKey, namesakeKey, withoutLegalForm } from './names.js';
import { judgedNeighbours, type Judging } from './neighbours.js';

/** Finds the mentions that are one thing: equal names, what documents define, aliases, and last near names. */
export async function deduplicate(uses: MentionUse[], exactOnly: boolean, judging: Judging): Promise<Clustering> {
  const { kinds } = judging;
  const exactKey = (use: MentionUse): string => (scopeOf(use) ? namesakeKey(use.mention) : labelOf(use));
  const clusters = exactOnly ? [...groupBy(uses, exactKey).values()] : byName(uses, kinds);
  const defined = uses.flatMap((merged): Merge[] =>
    merged.standsFor ? [{ kept: merged.standsFor.use, merged, decidedBy: 'RULE', actor: merged.standsFor.rule }] : [],
  );
  const withinDocuments = joined({ clusters, merges: [] }, defined, kinds);
  if (exactOnly) return withinDocuments;
  const byRule = joined(withinDocuments, byAlias(uses), kinds);
  return joined(byRule, await judgedNeighbours(byRule.clusters, judging), kinds);
}

/** "NFL" is the league that another document spells out, and "Orvane" is "Orvane Ltd", unless either could be two things. */
function byAlias(uses: MentionUse[]): Merge[] {
  const global = uses.filter((use) => !scopeOf(use));
  const aliases = [
    ...uses.flatMap((use) =>
      use.standsFor?.rule === 'alias' ? [{ name: labelOf(use), kept: use.standsFor.use, actor: 'alias' }] : [],
    ),
    ...global.flatMap((kept) => {
      const name = withoutLegalForm(labelOf(kept));
      return name !== labelOf(kept) ? [{ name, kept, actor: 'legal-form' }] : [];
    }),
  ];
  if (aliases.length === 0) return [];
  const byKey = groupBy(aliases, ({ name }) => mergeKey(name));
  return global.flatMap((merged): Merge[] => {
    const meanings = uniqueBy(byKey.get(mergeKey(labelOf(merged))) ?? [], ({ kept }) => mergeKey(labelOf(kept)));
    if (meanings.length !== 1) return [];
    const [{ name, kept, actor }] = meanings;
    const isOther = merged.facts.some(({ subject, object }) => [subject, object].includes(labelOf(kept)));
    // "Apple" may be the fruit, unless its source says that it is a company. "WHO" is not "Who".
    const isMeant =
      actor === 'alias' ? name === labelOf(merged) : everydayKinds(typeOf(merged)).join() === 'organisation';
    return isMeant && !isOther ? [{ kept, merged, decidedBy: 'RULE', actor }] : [];
  });
}

/** Merges mentions whose names differ only in spelling, unless they are different kinds of thing. */
function byName(uses: MentionUse[], kinds: Kinds): Cluster[] {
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

function shareSource(a: Cluster, b: Cluster): boolean {
  const sources = (cluster: Cluster): string[] =>
    cluster.flatMap(({ facts }) => facts.map(({ source }) => source.name));
  const names = new Set(sources(a));
  return sources(b).some((name) => names.has(name));
}
