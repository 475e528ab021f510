import { Buckets } from './buckets.js';
import { Links } from './links.js';
import { parseLiteral } from './literal.js';
import { namesOf, SnapshotParts, type Details, type GraphNode, type Pages } from './snapshot-parts.js';
import { isEntity, type Entity, type Term, type Triple } from './terms.js';
import { nameKey } from './words.js';

export { namesOf, type GraphNode };

/** Gives the label of a type or predicate. */
export type LabelOf = (iri: string) => string;

/** An earlier version, and the IRIs and keys of those of its rows that have gone. */
export interface Since {
  snapshot: Snapshot;
  goneEntities: string[];
  goneTriples: string[];
}

/**
 * One version of a graph in memory. It never changes once loaded. Nodes and triples are numbered from 0,
 * and the entities come before the literals.
 */
export class Snapshot {
  private readonly parts = new SnapshotParts();
  /** Entity n is node n. */
  readonly entities = this.parts.entities;
  readonly nodes: readonly GraphNode[] = this.parts.nodes;
  readonly keys: readonly string[] = this.parts.keys;
  readonly predicateIris = this.parts.predicateIris;
  subjects!: Int32Array;
  predicates!: Int32Array;
  objects!: Int32Array;
  links!: Links;
  private bySubject!: Buckets;
  private byObject!: Buckets;
  private byPredicate?: Buckets;

  constructor(readonly labelOf: LabelOf) {}

  /** With `since`, the pages hold only the rows that have come. */
  async load(entities: Pages<Entity>, triples: Pages<Triple>, since?: Since): Promise<this> {
    await this.parts.load(entities, triples, since && { ...since, parts: since.snapshot.parts });
    ({ subjects: this.subjects, predicates: this.predicates, objects: this.objects } = this.parts);
    this.bySubject = new Buckets(this.subjects, this.nodes.length);
    this.byObject = new Buckets(this.objects, this.nodes.length);
    this.links = await Links.of(this);
    return this;
  }

  get tripleCount(): number {
    return this.keys.length;
  }

  /** Follows merges. */
  nodeOf(term: Term): number | undefined {
    return this.parts.nodeOf(term);
  }

  /** The entity that one of this version's triples names. */
  entity(iri: string): Entity {
    return this.nodes[this.nodeOf(iri)!] as Entity;
  }

  labelOfTerm(term: Term): string {
    return typeof term === 'string' ? this.entity(term).label : term.label;
  }

  /** The nodes with a label or alias that has this name key. */
  withKey(key: string): readonly number[] {
    return this.parts.byName.all(key);
  }

  /** The nodes that an IRI, a label, an alias or another spelling of a value names. An exact spelling wins. */
  named(name: string): readonly number[] {
    const byIri = this.nodeOf(name);
    if (byIri !== undefined) return [byIri];
    const literal = parseLiteral(name.trim());
    const alike = this.withKey(nameKey(name));
    const exact = alike.filter((node) => namesOf(this.nodes[node]).includes(name));
    if (exact.length > 0) return exact;
    // A name key drops signs and currencies, so a value is found by its value alone.
    const entities = alike.filter((node) => !literal || node < this.entities.length);
    const byValue = literal && this.nodeOf(literal);
    return byValue === undefined ? entities : [...entities, byValue];
  }

  outgoing(node: number): Int32Array {
    return this.bySubject.of(node);
  }

  incoming(node: number): Int32Array {
    return this.byObject.of(node);
  }

  withPredicate(predicate: number): Int32Array {
    return (this.byPredicate ??= new Buckets(this.predicates, this.predicateIris.values.length)).of(predicate);
  }

  findTriple(key: string): number | undefined {
    return this.parts.byKey.find(key);
  }

  detailsOf(triple: number): Details {
    return this.parts.details[triple];
  }

  triple(triple: number): Triple {
    const object = this.nodes[this.objects[triple]];
    const { qualifiers, wordings, corrections } = this.detailsOf(triple);
    return {
      key: this.keys[triple],
      subject: this.entities[this.subjects[triple]].iri,
      predicate: this.predicateIris.values[this.predicates[triple]],
      object: isEntity(object) ? object.iri : object,
      qualifiers,
      wordings,
      corrections,
    };
  }
}
