import { groupBy, unique, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { cleanLabel } from './extraction.js';
import type { Snapshot } from './snapshot.js';
import type { Entity } from './terms.js';
import { nameKey } from './words.js';

interface Named {
  label: string;
  aliases: string[];
}

const spellings = new WeakMap<readonly Named[], Promise<string[]>>();

/** For each item, the keys of its names between line breaks. They are made once for a list that is searched again. */
const spellingsOf = (items: readonly Named[]): Promise<string[]> =>
  upsert(spellings, items, async () => {
    const all: string[] = [];
    await paced(items.length, (at) =>
      all.push(['', ...[items[at].label, ...items[at].aliases].map(nameKey), ''].join('\n')),
    );
    return all;
  });

/** The items that `keep` and the text allow: those with that name, those that start with it, and those that hold it. */
export async function search<Item extends Named>(
  items: readonly Item[],
  text?: string | null,
  keep: (item: Item) => boolean = () => true,
): Promise<Item[]> {
  const wanted = nameKey(cleanLabel(text ?? ''));
  const [names, forms] = [wanted ? await spellingsOf(items) : undefined, [`\n${wanted}\n`, `\n${wanted}`, wanted]];
  const ranks: Item[][] = [[], [], []];
  await paced(items.length, (at) => {
    if ((names && !names[at].includes(wanted)) || !keep(items[at])) return;
    ranks[names ? forms.findIndex((form) => names[at].includes(form)) : 0].push(items[at]);
  });
  return ranks[0].concat(ranks[1], ranks[2]);
}

const predicateNames = new WeakMap<Snapshot, Map<string, number[]>>();

/** The numbers of the predicates that have this IRI, or this label in any spelling. */
export function predicatesCalled(snapshot: Snapshot, name: string): number[] {
  const { predicateIris } = snapshot;
  const byLabel = upsert(predicateNames, snapshot, () =>
    groupBy(predicateIris.values.keys(), (at) => nameKey(snapshot.labelOf(predicateIris.values[at]))),
  );
  return unique([predicateIris.find(name) ?? [], byLabel.get(nameKey(name)) ?? []].flat());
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
