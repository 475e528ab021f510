import { Numbering } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { IntList } from './int-list.js';
import { KeyIndex, type Moves } from './key-index.js';
import { isEntity, termKey, type Entity, type Literal, type Term, type Triple } from './terms.js';
import { nameKey } from './words.js';

export type GraphNode = Entity | Literal;

export type Details = Pick<Triple, 'qualifiers' | 'wordings' | 'corrections'>;

export type Pages<Item> = AsyncIterable<Item[]> | Iterable<Item[]>;

interface Earlier {
  parts: SnapshotParts;
  goneEntities: string[];
  goneTriples: string[];
}

export const namesOf = (node: GraphNode): string[] => (isEntity(node) ? [node.label, ...node.aliases] : [node.label]);

const NO_DETAILS: Details = { qualifiers: [], wordings: [], corrections: [] };

/** The numbered nodes and triples of a snapshot. The numbers are the same whether or not it starts from an earlier one. */
export class SnapshotParts {
  readonly entities: Entity[] = [];
  readonly nodes: GraphNode[] = [];
  readonly keys: string[] = [];
  readonly details: Details[] = [];
  readonly predicateIris = new Numbering<string>();
  readonly byKey = new KeyIndex();
  readonly byName = new KeyIndex();
  subjects!: Int32Array;
  predicates!: Int32Array;
  objects!: Int32Array;
  private readonly byTerm = new KeyIndex();
  private readonly byFormerIri = new KeyIndex();

  /** With `earlier`, the pages hold only the rows that have come since. */
  async load(entities: Pages<Entity>, triples: Pages<Triple>, earlier?: Earlier): Promise<void> {
    const [subjects, predicates, objects] = [0, 1, 2].map(() => new IntList(earlier?.parts.keys.length));
    const heritage = earlier && new Heritage(earlier, this);
    await heritage?.keepEntities();
    for await (const page of entities) await paced(page.length, (at) => this.addEntity(page[at]));
    await heritage?.keepTriples(subjects, predicates, objects);

    const nodeFor = (term: Term): number =>
      this.nodeOf(term) ?? heritage?.nodeFor(term) ?? this.addNode(termKey(term), term as Literal);
    for await (const page of triples)
      await paced(page.length, (at) => {
        const { key, subject, predicate, object, qualifiers, wordings, corrections } = page[at];
        this.byKey.add(key, this.keys.push(key) - 1);
        subjects.push(nodeFor(subject));
        predicates.push(this.predicateIris.add(predicate, predicate));
        objects.push(nodeFor(object));
        for (const qualifier of qualifiers) nodeFor(qualifier.object);
        const isPlain = qualifiers.length + wordings.length + corrections.length === 0;
        this.details.push(isPlain ? NO_DETAILS : { qualifiers, wordings, corrections });
      });
    [this.subjects, this.predicates, this.objects] = [subjects.finish(), predicates.finish(), objects.finish()];

    if (!heritage) return;
    this.byKey.inherit(earlier.parts.byKey, heritage.triples);
    for (const index of ['byName', 'byTerm', 'byFormerIri'] as const)
      this[index].inherit(earlier.parts[index], heritage.nodes);
  }

  /** Follows merges. */
  nodeOf(term: Term): number | undefined {
    const key = termKey(term);
    return this.byTerm.find(key) ?? this.byFormerIri.find(key);
  }

  private addEntity(entity: Entity): void {
    const node = this.addNode(entity.iri, entity);
    for (const iri of entity.formerIris) this.byFormerIri.add(iri, node);
    this.entities.push(entity);
  }

  private addNode(key: string, value: GraphNode): number {
    const node = this.nodes.push(value) - 1;
    this.byTerm.add(key, node);
    for (const name of new Set(namesOf(value).map(nameKey))) this.byName.add(name, node);
    return node;
  }
}

/** Carries what has stayed from one version into the next by number, with no text to hash. */
class Heritage {
  readonly nodes: Moves;
  readonly triples: Moves;
  private readonly from: SnapshotParts;

  constructor(
    private readonly earlier: Earlier,
    private readonly to: SnapshotParts,
  ) {
    this.from = earlier.parts;
    this.nodes = new Int32Array(this.from.nodes.length).fill(-1);
    this.triples = new Int32Array(this.from.keys.length);
  }

  keepEntities(): Promise<void> {
    const { from, to } = this;
    const gone = new Set(this.earlier.goneEntities);
    return paced(from.entities.length, (node) => {
      const entity = from.entities[node];
      if (gone.has(entity.iri)) return;
      to.entities.push(entity);
      this.nodes[node] = to.nodes.push(entity) - 1;
    });
  }

  keepTriples(subjects: IntList, predicates: IntList, objects: IntList): Promise<void> {
    const { from, to, triples } = this;
    for (const key of this.earlier.goneTriples) triples[from.byKey.find(key) ?? -1] = -1;
    const numbers: number[] = [];
    return paced(from.keys.length, (triple) => {
      if (triples[triple] < 0) return;
      triples[triple] = to.keys.push(from.keys[triple]) - 1;
      to.details.push(from.details[triple]);
      const [predicate, iri] = [from.predicates[triple], from.predicateIris.values[from.predicates[triple]]];
      subjects.push(this.keep(from.subjects[triple]));
      predicates.push((numbers[predicate] ??= to.predicateIris.add(iri, iri)));
      objects.push(this.keep(from.objects[triple]));
      for (const { object } of from.details[triple].qualifiers) this.keep(from.nodeOf(object)!);
    });
  }

  /** For an entity or a value that has stayed. */
  nodeFor(term: Term): number | undefined {
    const kept = this.nodes[this.from.nodeOf(term) ?? -1];
    return kept >= 0 ? kept : undefined;
  }

  private keep(node: number): number {
    if (this.nodes[node] >= 0) return this.nodes[node];
    const value = this.from.nodes[node];
    // An entity that has changed is a new row under its old IRI.
    return isEntity(value) ? this.to.nodeOf(value.iri)! : (this.nodes[node] = this.to.nodes.push(value) - 1);
  }
}
