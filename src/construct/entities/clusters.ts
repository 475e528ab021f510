import type { Correction } from '../../graph/correction.js';
import type { Kinds } from './kinds.js';
import type { MentionUse } from './mentions.js';

/** The mentions of one entity. */
export type Cluster = MentionUse[];

export const labelOf = ({ mention: [label] }: MentionUse): string => label;
export const typeOf = ({ mention: [, type] }: MentionUse): string => type;
export const scopeOf = ({ mention: [, , scope] }: MentionUse): string => scope;

/** Two different names that are one thing. */
export interface Merge extends Pick<Correction, 'decidedBy' | 'actor'> {
  kept: MentionUse;
  merged: MentionUse;
}

export interface Clustering {
  clusters: Cluster[];
  merges: Merge[];
}

const typesOf = (cluster: Cluster): string[] => [...new Set(cluster.filter(({ standsFor }) => !standsFor).map(typeOf))];

export const conflicts = (a: Cluster, b: Cluster, kinds: Kinds): boolean =>
  typesOf(a).some((one) => typesOf(b).some((other) => kinds.conflict(one, other)));

/** Makes the merges that join no two kinds of thing. */
export function joined({ clusters, merges }: Clustering, proposed: Merge[], kinds: Kinds): Clustering {
  if (proposed.length === 0) return { clusters, merges };
  const homes = new Map(clusters.flatMap((cluster) => cluster.map((use) => [use, cluster])));
  const gone = new Set<Cluster>();
  const made = proposed.filter(({ kept, merged }) => {
    const [home, other] = [homes.get(kept)!, homes.get(merged)!];
    if (home === other || conflicts(home, other, kinds)) return false;
    for (const use of other) {
      home.push(use);
      homes.set(use, home);
    }
    gone.add(other);
    return true;
  });
  return { clusters: clusters.filter((cluster) => !gone.has(cluster)), merges: [...merges, ...made] };
}
