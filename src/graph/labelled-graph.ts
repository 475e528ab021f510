import { compareText, Numbering } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { parseLiteral } from './literal.js';
import { Snapshot } from './snapshot.js';
import type { Entity, Term, Triple } from './terms.js';

export interface LabelledTriple {
  subject: string;
  predicate: string;
  object: string;
  qualifiers?: { predicate: string; object: string }[];
}

/**
 * A snapshot of triples that are stored nowhere. Equal labels are one node, and a triple's key is its position.
 * The triples are sorted first, so that nothing read from the snapshot depends on their order.
 */
export async function labelledGraph(input: LabelledTriple[], types = new Map<string, string>()): Promise<Snapshot> {
  const subjects = new Set(input.map(({ subject }) => subject));
  const entities = new Numbering<Entity>();
  const entityOf = (label: string): string => {
    const iri = `_:${label}`;
    entities.add(iri, { iri, label, aliases: [], types: types.has(label) ? [types.get(label)!] : [], formerIris: [] });
    return iri;
  };
  const termOf = (label: string): Term => (subjects.has(label) ? undefined : parseLiteral(label)) ?? entityOf(label);

  const sorted = [...input.entries()].sort(
    ([, a], [, b]) =>
      compareText(a.subject, b.subject) || compareText(a.predicate, b.predicate) || compareText(a.object, b.object),
  );
  const triples: Triple[] = [];
  await paced(sorted.length, (index) => {
    const [position, { subject, predicate, object, qualifiers = [] }] = sorted[index];
    triples.push({
      key: String(position),
      subject: entityOf(subject),
      predicate,
      object: termOf(object),
      qualifiers: qualifiers.map((qualifier) => ({ predicate: qualifier.predicate, object: termOf(qualifier.object) })),
      wordings: [],
      corrections: [],
    });
  });
  return Snapshot.load([entities.values], [triples], (label) => label);
}
