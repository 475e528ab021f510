import { count, NO_TRIPLES, type Consistency, type Derived } from '../../construct/assemble.js';
import { copyOfEntity, copyOfTriple } from '../../construct/corrections.js';
import type { KnownEntity, KnownTriple } from '../../construct/draft.js';
import type { Correction, CorrectionState, Violation } from '../../graph/correction.js';
import { violationsOfQualifier, violationsOfTriple } from '../../ontology/check-stored.js';
import type { Ontology } from '../../ontology/ontology.js';
import type { RangedTable } from '../../store/ranged.js';

/** The first of some items, and how many there are. */
export interface Sample<Item> {
  totalCount: number;
  nodes: Item[];
}

type TripleCopy = CorrectionState['triples'][number];
type EntityCopy = CorrectionState['entities'][number];
type CorrectionCopy = Pick<Correction, 'action' | 'decidedBy' | 'summary'>;

/** What a build would change. */
export interface Preview {
  consistency: Consistency;
  addedTriples: Sample<TripleCopy>;
  removedTriples: Sample<TripleCopy>;
  newViolations: Sample<{ triple: TripleCopy; violations: Violation[] }>;
  changedEntities: Sample<{ before: EntityCopy; after: EntityCopy }>;
  newCorrections: Sample<CorrectionCopy>;
  endedCorrections: Sample<CorrectionCopy>;
}

const SAMPLED = 200;

const sampleOf = <Item, Copy>(items: Item[], copyOf: (item: Item) => Copy): Sample<Copy> => ({
  totalCount: items.length,
  nodes: items.slice(0, SAMPLED).map(copyOf),
});

/** One of the two graphs that are compared. */
class Side {
  readonly entities: Map<string, KnownEntity>;
  readonly triples: Map<string, KnownTriple>;
  readonly corrections: Map<string, Correction>;
  readonly snapshot = { entity: (iri: string): KnownEntity => this.entities.get(iri)! };

  constructor(
    entities: KnownEntity[],
    triples: KnownTriple[],
    corrections: Correction[],
    readonly ontology: Ontology,
  ) {
    this.entities = new Map(entities.filter(({ isHidden }) => !isHidden).map((entity) => [entity.iri, entity]));
    this.triples = new Map(triples.filter(({ isHidden }) => !isHidden).map((triple) => [triple.key, triple]));
    this.corrections = new Map(corrections.map((correction) => [correction.key, correction]));
  }

  readonly copyOf = (triple: KnownTriple): TripleCopy => copyOfTriple(triple, this.snapshot.entity, this.ontology);

  violationsOf(triple: KnownTriple): Violation[] {
    return [
      ...violationsOfTriple(triple, this),
      ...triple.qualifiers.flatMap((qualifier) => violationsOfQualifier(qualifier, triple, this)),
    ];
  }

  isValid(triple: KnownTriple): boolean {
    const counts = { ...NO_TRIPLES };
    count(counts, triple, this.snapshot.entity, this.ontology);
    return counts.validTriples + counts.validQualifiers === counts.triples + counts.qualifiers;
  }
}

const lacking = <Item>(some: Map<string, Item>, others: Map<string, Item>): Item[] =>
  [...some].flatMap(([key, item]) => (others.has(key) ? [] : [item]));

export async function previewOf(
  derived: Derived,
  ontology: Ontology,
  head: { ontology: Ontology; rows<Row>(table: RangedTable): Promise<Row[]> },
): Promise<Preview> {
  const before = new Side(
    await head.rows('Entity'),
    await head.rows('Triple'),
    await head.rows('Correction'),
    head.ontology,
  );
  const after = new Side(
    derived.entities,
    derived.triples.map(({ triple }) => triple),
    derived.corrections.map(({ correction }) => correction),
    ontology,
  );
  const broken = [...after.triples.values()].filter(
    (triple) => !after.isValid(triple) && (!before.triples.has(triple.key) || before.isValid(triple)),
  );
  const changed = [...after.entities.values()]
    .filter(({ iri }) => before.entities.has(iri))
    .map((entity) => ({
      before: copyOfEntity(before.entities.get(entity.iri)!, head.ontology),
      after: copyOfEntity(entity, ontology),
    }))
    .filter((pair) => JSON.stringify(pair.before) !== JSON.stringify(pair.after));
  const brief = ({ action, decidedBy, summary }: Correction): CorrectionCopy => ({ action, decidedBy, summary });
  return {
    consistency: derived.consistency,
    addedTriples: sampleOf(lacking(after.triples, before.triples), after.copyOf),
    removedTriples: sampleOf(lacking(before.triples, after.triples), before.copyOf),
    newViolations: sampleOf(broken, (triple) => ({
      triple: after.copyOf(triple),
      violations: after.violationsOf(triple),
    })),
    changedEntities: sampleOf(changed, (pair) => pair),
    newCorrections: sampleOf(lacking(after.corrections, before.corrections), brief),
    endedCorrections: sampleOf(lacking(before.corrections, after.corrections), brief),
  };
}
