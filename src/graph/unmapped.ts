import { compareText, unique, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { Snapshot } from './snapshot.js';
import { isOpenIri, localName } from './terms.js';

export interface Unmapped {
  kind: 'PREDICATE' | 'TYPE';
  label: string;
  count: number;
  /** Numbers of triples. */
  examples: number[];
}

const EXAMPLES = 3;

const lists = new WeakMap<Snapshot, Promise<Unmapped[]>>();

/** The labels that stand for themselves in a graph, the most used first. */
export const unmappedIn = (snapshot: Snapshot): Promise<Unmapped[]> => upsert(lists, snapshot, () => count(snapshot));

async function count(snapshot: Snapshot): Promise<Unmapped[]> {
  const found = new Map<string, Unmapped>();
  function note(kind: Unmapped['kind'], iri: string, triple?: number): void {
    if (!isOpenIri(iri)) return;
    const term = upsert(found, kind + iri, () => ({ kind, label: localName(iri), count: 0, examples: [] }));
    term.count++;
    if (term.examples.length < EXAMPLES && triple !== undefined) term.examples = unique([...term.examples, triple]);
  }
  await paced(snapshot.tripleCount, (at) => {
    const { predicate, qualifiers } = snapshot.triple(at);
    for (const iri of [predicate, ...qualifiers.map((qualifier) => qualifier.predicate)]) note('PREDICATE', iri, at);
  });
  await paced(snapshot.entities.length, (node) => {
    for (const type of snapshot.entities[node].types)
      note('TYPE', type, snapshot.outgoing(node)[0] ?? snapshot.incoming(node)[0]);
  });
  return [...found.values()].sort((a, b) => b.count - a.count || compareText(a.label, b.label));
}
