import { compareText, groupBy, unique } from '../../runtime/collections.js';
import type { TypeAlignment } from '../align/types.js';
import { labelOf, typeOf, type Cluster } from './clusters.js';
import type { KnownEntity, Mention } from '../draft.js';
import type { Kinds } from './kinds.js';
import type { MentionUse } from './mentions.js';
import { namesakeKey } from './names.js';

export interface Identities {
  /** The entities of the version that is being extended. */
  previous: KnownEntity[];
  /** How many IRIs the graph has ever minted. */
  minted: number;
  iriPrefix: string;
}

/** Gives each cluster its entity. A merge keeps the oldest IRI, and in a split the part with the first mention keeps it. */
export function identify(
  clusters: Cluster[],
  identities: Identities,
  types: Map<string, TypeAlignment>,
  kinds: Kinds,
): { entities: KnownEntity[]; minted: number } {
  const heirs = heirsOf(clusters, identities.previous, kinds);
  let { minted } = identities;
  const entities = clusters.map((cluster): KnownEntity => {
    const [oldest, ...others] = heirs.get(cluster) ?? [];
    const serial = oldest?.serial ?? ++minted;
    // An entity goes by its full name, and "the Supplier" is a role rather than a type.
    const full = cluster.filter(({ standsFor }) => !standsFor);
    const [label, ...aliases] = unique([full, cluster].flatMap((some) => mostUsedFirst(some, labelOf)));
    const typeLabels = mostUsedFirst(full.some(typeOf) ? full : cluster, typeOf).filter(Boolean);
    const mentions = cluster.map(({ mention }) => mention);
    // The mention that an entity began with stays first.
    const isFirst = (mention: Mention): number => Number(String(mention) === String(oldest?.mentions[0]));
    return {
      iri: oldest?.iri ?? identities.iriPrefix + serial,
      serial,
      label,
      aliases,
      types: unique(typeLabels.map((type) => types.get(type)!.type)),
      formerIris: [...(oldest?.formerIris ?? []), ...others.flatMap(({ iri, formerIris }) => [iri, ...formerIris])],
      mentions: mentions.sort((a, b) => isFirst(b) - isFirst(a) || compareText(String(a), String(b))),
    };
  });
  return { entities, minted };
}

function mostUsedFirst(cluster: Cluster, textOf: (use: MentionUse) => string): string[] {
  if (cluster.length === 1) return [textOf(cluster[0])];
  const counted = [...groupBy(cluster, textOf)].map(([text, uses]) => ({
    text,
    count: uses.reduce((sum, { facts }) => sum + facts.length, 0),
  }));
  const isShouted = (text: string): number => Number(text === text.toUpperCase());
  return counted
    .sort((a, b) => b.count - a.count || isShouted(a.text) - isShouted(b.text) || compareText(a.text, b.text))
    .map(({ text }) => text);
}

/** The earlier entities that each cluster continues, oldest first. */
function heirsOf(clusters: Cluster[], previous: KnownEntity[], kinds: Kinds): Map<Cluster, KnownEntity[]> {
  if (previous.length === 0) return new Map();
  const uses = clusters.flatMap((cluster) => cluster.map(({ mention }) => ({ mention, cluster })));
  const byName = groupBy(uses, ({ mention }) => namesakeKey(mention));
  const heirOf = ({ mentions }: KnownEntity): Cluster | undefined => {
    const namesakes = mentions.flatMap((old) => (byName.get(namesakeKey(old)) ?? []).map((use) => ({ old, ...use })));
    const same = namesakes.find(({ old, mention }) => String(old) === String(mention));
    // A new revision may call a "company" a "firm", and is still about the same thing.
    return (same ?? namesakes.find(({ old, mention }) => !kinds.conflict(old[1], mention[1])))?.cluster;
  };
  const heirs = groupBy(
    previous.toSorted((a, b) => a.serial - b.serial),
    heirOf,
  );
  heirs.delete(undefined);
  return heirs as Map<Cluster, KnownEntity[]>;
}
