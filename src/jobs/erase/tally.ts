import { count, irisIn, NO_TRIPLES, type Consistency } from '../../construct/assemble.js';
import type { KnownEntity, KnownTriple } from '../../construct/draft.js';
import type { Ontology } from '../../ontology/ontology.js';
import { groupBy, unique, upsert } from '../../runtime/collections.js';
import type { Stored } from '../../store/ranged.js';
import { spanOf } from './spans.js';

export type Entity = KnownEntity & Stored;
export type Triple = KnownTriple & Stored;

/** Adds what triples count for to the versions at which that begins, and takes it from those at which it ends. */
export function tally(
  triples: Triple[],
  entities: Entity[],
  eras: { number: number; ontology: Ontology }[],
  steps: Map<number, Consistency>,
  sign: number,
): void {
  const rowsOf = groupBy(entities, ({ iri }) => iri);
  for (const triple of triples.filter(({ isHidden }) => !isHidden)) {
    const [from, to] = spanOf(triple);
    const turns = [
      ...eras.map(({ number }) => number),
      ...irisIn(triple).flatMap((iri) => rowsOf.get(iri)!.map(({ addedIn }) => addedIn)),
    ];
    const cuts = unique([from, ...turns.filter((version) => version > from && version < to)]).sort((a, b) => a - b);
    for (const [at, version] of cuts.entries()) {
      const entityOf = (iri: string): Entity =>
        rowsOf.get(iri)!.find((row) => row.addedIn <= version && version < spanOf(row)[1])!;
      const { ontology } = eras.findLast(({ number }) => number <= version)!;
      for (const [moment, way] of [
        [version, sign],
        [cuts[at + 1] ?? to, -sign],
      ])
        count(
          upsert(steps, moment, () => ({ ...NO_TRIPLES })),
          triple,
          entityOf,
          ontology,
          way,
        );
    }
  }
}
