import { paced } from '../runtime/pace.js';
import type { Snapshot } from './snapshot.js';
import type { Entity } from './terms.js';
import { nameKey } from './words.js';

interface Named {
  label: string;
  aliases: string[];
}

/** 0 for a name that is the text, 1 for one that starts with it, 2 for one that holds it, and otherwise undefined. */
function matcherOf(text: string): (named: Named) => number | undefined {
  const wanted = nameKey(text);
  return ({ label, aliases }) => {
    const ranks = [label, ...aliases]
      .map(nameKey)
      .map((name) => (name === wanted ? 0 : name.startsWith(wanted) ? 1 : name.includes(wanted) ? 2 : 3));
    return Math.min(...ranks) < 3 ? Math.min(...ranks) : undefined;
  };
}

/** The items that `keep` and the text allow, closest matches first. */
export async function search<Item extends Named>(
  items: readonly Item[],
  text?: string | null,
  keep: (item: Item) => boolean = () => true,
): Promise<Item[]> {
  const rankOf = text?.trim() ? matcherOf(text) : () => 0;
  const ranks: Item[][] = [[], [], []];
  await paced(items.length, (at) => {
    const rank = keep(items[at]) ? rankOf(items[at]) : undefined;
    if (rank !== undefined) ranks[rank].push(items[at]);
  });
  return ranks.flat();
}

/** The entities that have this IRI, or exactly this label or alias in any letter case. The best connected come first. */
export function entitiesCalled(snapshot: Snapshot, name: string): number[] {
  const byIri = snapshot.nodeOf(name);
  if (byIri !== undefined && byIri < snapshot.entities.length) return [byIri];
  const plain = (text: string): string => text.trim().normalize('NFC').toLowerCase();
  const hasName = (node: number, same: (known: string) => boolean): boolean => {
    const { label, aliases } = snapshot.nodes[node] as Entity;
    return [label, ...aliases].some(same);
  };
  const nodes = snapshot
    .withKey(nameKey(name))
    .filter((node) => node < snapshot.entities.length && hasName(node, (known) => plain(known) === plain(name)));
  const isExact = (node: number): number => Number(hasName(node, (known) => known === name));
  return nodes.sort((a, b) => isExact(b) - isExact(a) || snapshot.links.degree(b) - snapshot.links.degree(a));
}
