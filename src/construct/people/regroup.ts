import type { Anchor } from '../../graph/decision.js';
import { unique } from '../../runtime/collections.js';
import { labelOf, scopeOf, type Cluster, type Clustering } from '../entities/clusters.js';
import type { MentionUse } from '../entities/mentions.js';
import type { People } from './people.js';

/** Makes people's merges and splits, in their order, after those of the rules and the models. */
export function regrouped(
  found: Clustering,
  people: People,
  useOf: (anchor: Anchor) => MentionUse | undefined,
): Clustering {
  const rulings = people.decisions.filter(({ kind }) => kind === 'MERGE' || kind === 'SPLIT');
  if (rulings.length === 0) return found;
  const homes = new Map(found.clusters.flatMap((cluster) => cluster.map((use) => [use, cluster])));
  const uses = [...homes.keys()];
  const gather = (some: MentionUse[]): void => some.forEach((use) => homes.set(use, some));
  const isStated = (cluster: Cluster): boolean => cluster.some(({ count }) => count > 0);

  for (const ruling of rulings) {
    if (ruling.kind === 'MERGE') {
      const parts = unique(ruling.entities.flatMap((anchor) => (anchor.mention ? [homes.get(useOf(anchor)!)!] : [])));
      gather(parts.flat());
    } else if (ruling.kind === 'SPLIT') {
      const isNamed = (use: MentionUse): boolean =>
        ruling.names.some(([label, scope]) => label === labelOf(use) && scope === scopeOf(use));
      // "The Supplier" goes with the name that it stands for.
      const leaves = (use?: MentionUse): boolean =>
        !!use && (use.mention[3] === ruling.key || isNamed(use) || leaves(use.standsFor?.use));
      const host = homes.get(useOf(ruling.entity)!)!;
      const leaving = uses.filter((use) => leaves(use) && (use.mention[3] === ruling.key || homes.get(use) === host));
      for (const home of unique(leaving.map((use) => homes.get(use)!)))
        gather(home.filter((use) => !leaving.includes(use)));
      gather(leaving);
      if (isStated(leaving)) people.applied.add(ruling.key);
    }
  }
  return {
    clusters: unique(homes.values()),
    merges: found.merges.filter(({ kept, merged }) => homes.get(kept) === homes.get(merged)),
  };
}
