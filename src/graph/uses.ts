import { upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { Snapshot } from './snapshot.js';

/** By IRI, how many entities have each type, and how many triples and qualifiers each predicate. */
export type Uses = Record<'entities' | 'triples' | 'qualifiers', Map<string, number>>;

const known = new WeakMap<Snapshot, Promise<Uses>>();

export const usesIn = (snapshot: Snapshot): Promise<Uses> => upsert(known, snapshot, () => count(snapshot));

async function count(snapshot: Snapshot): Promise<Uses> {
  const uses: Uses = { entities: new Map(), triples: new Map(), qualifiers: new Map() };
  const note = (counts: Map<string, number>, iri: string): unknown => counts.set(iri, (counts.get(iri) ?? 0) + 1);
  await paced(snapshot.entities.length, (node) => {
    for (const type of snapshot.entities[node].types) note(uses.entities, type);
  });
  await paced(snapshot.tripleCount, (at) => {
    note(uses.triples, snapshot.predicateIris.values[snapshot.predicates[at]]);
    for (const { predicate } of snapshot.detailsOf(at).qualifiers) note(uses.qualifiers, predicate);
  });
  return uses;
}
