import type { Mention } from '../../graph/terms.js';
import { compareText, groupBy, unique } from '../../runtime/collections.js';
import type { TypeAlignment } from '../align/types.js';
import type { KnownEntity } from '../draft.js';
import { labelOf, typeOf, type Cluster } from './clusters.js';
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

/** An IRI that was minted, with the mention that it began with. */
interface Forebear {
  iri: string;
  serial: number;
  first: Mention | null;
}

/** Gives each cluster its entity. A merge keeps the oldest IRI, and in a split each IRI goes with its first mention. */
export function identify(
  clusters: Cluster[],
  identities: Identities,
  types: Map<string, TypeAlignment>,
  kinds: Kinds,
): { entities: KnownEntity[]; minted: number } {
  const heirs = heirsOf(clusters, identities, kinds);
  let { minted } = identities;
  const entities = clusters.map((cluster): KnownEntity => {
    const [oldest, ...others] = heirs.get(cluster) ?? [];
    const serial = oldest?.serial ?? ++minted;
    // What only a decision still holds says nothing of an entity that sources speak of.
    const stated = cluster.some(({ count }) => count > 0) ? cluster.filter(({ count }) => count > 0) : cluster;
    // An entity goes by its full name, and "the Supplier" is a role rather than a type.
    const full = stated.filter(({ standsFor }) => !standsFor);
    const [label, ...aliases] = unique([full, stated, cluster].flatMap((some) => mostUsedFirst(some, labelOf)));
    const typeLabels = mostUsedFirst(full.some(typeOf) ? full : stated.some(typeOf) ? stated : cluster, typeOf).filter(
      Boolean,
    );
    // The mention that an entity began with stays first.
    const isFirst = ({ mention }: MentionUse): number => Number(String(mention) === String(oldest?.first));
    const uses = cluster.toSorted(
      (a, b) => isFirst(b) - isFirst(a) || compareText(String(a.mention), String(b.mention)),
    );
    return {
      iri: identities.iriPrefix + serial,
      serial,
      label,
      aliases,
      types: unique(typeLabels.map((type) => types.get(type)!.type)),
      formerIris: others.map(({ iri }) => iri),
      origins: others.length > 0 ? others.map(({ serial, first }) => [serial, first]) : undefined,
      mentions: uses.map(({ mention }) => mention),
      tallies: uses.map((use) => (typeOf(use) ? [use.count, types.get(typeOf(use))!.type] : [use.count])),
      degree: 0,
    };
  });
  return { entities, minted };
}

function mostUsedFirst(cluster: Cluster, textOf: (use: MentionUse) => string): string[] {
  if (cluster.length === 1) return [textOf(cluster[0])];
  const counted = [...groupBy(cluster, textOf)].map(([text, uses]) => ({
    text,
    count: uses.reduce((sum, { count }) => sum + count, 0),
  }));
  const isShouted = (text: string): number => Number(text === text.toUpperCase());
  return counted
    .sort((a, b) => b.count - a.count || isShouted(a.text) - isShouted(b.text) || compareText(a.text, b.text))
    .map(({ text }) => text);
}

/** The earlier IRIs that each cluster continues, oldest first. */
function heirsOf(
  clusters: Cluster[],
  { previous, iriPrefix }: Identities,
  kinds: Kinds,
): Map<Cluster | undefined, Forebear[]> {
  if (previous.length === 0) return new Map();
  const uses = clusters.flatMap((cluster) => cluster.map(({ mention }) => ({ mention, cluster })));
  const byName = groupBy(uses, ({ mention }) => namesakeKey(mention));
  const heirOf = (mentions: Mention[]): Cluster | undefined => {
    const namesakes = mentions.flatMap((old) => (byName.get(namesakeKey(old)) ?? []).map((use) => ({ old, ...use })));
    const same = namesakes.find(({ old, mention }) => String(old) === String(mention));
    // A new revision may call a "company" a "firm", and is still about the same thing.
    return (same ?? namesakes.find(({ old, mention }) => !kinds.conflict(old[1], mention[1])))?.cluster;
  };
  const forebears = previous.flatMap(({ iri, serial, mentions, origins }) => {
    const heir = heirOf(mentions);
    const merged = (origins ?? []).map(([own, first]) => ({
      iri: iriPrefix + own,
      serial: own,
      first,
      heir: (first && heirOf([first])) ?? heir,
    }));
    return [{ iri, serial, first: mentions[0], heir }, ...merged];
  });
  return groupBy(
    forebears.sort((a, b) => a.serial - b.serial),
    ({ heir }) => heir,
  );
}
