import { chunks, Numbering, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { Buckets } from './buckets.js';
import { Links } from './links.js';
import { parseLiteral } from './literal.js';
import { isEntity, termKey, type Entity, type Literal, type Term, type Triple } from './terms.js';
import { nameKey } from './words.js';

export type GraphNode = Entity | Literal;

/** Gives the label of a type or predicate. */
export type LabelOf = (iri: string) => string;

type Details = Pick<Triple, 'qualifiers' | 'wordings' | 'corrections'>;

const NO_DETAILS: Details = { qualifiers: [], wordings: [], corrections: [] };

const PAGE = 2500;

type Pages<Item> = AsyncIterable<Item[]> | Iterable<Item[]>;

/**
 * One version of a graph in memory. It never changes once loaded. Nodes and triples are numbered from 0,
 * and the entities come before the literals.
 */
export class Snapshot {
  /** Entity n is node n. */
  readonly entities: Entity[] = [];
  links!: Links;
  readonly subjects: number[] = [];
  readonly predicates: number[] = [];
  readonly objects: number[] = [];
  readonly predicateIris = new Numbering<string>();
  readonly keys = new Numbering<string>();
  private readonly numbering = new Numbering<GraphNode>();
  private readonly details = new Map<number, Details>();
  private readonly redirects = new Map<string, number>();
  private readonly names = new Map<string, number[]>();
  private bySubject!: Buckets;
  private byObject!: Buckets;

  constructor(readonly labelOf: LabelOf) {}

  async load(entities: Pages<Entity>, triples: Pages<Triple>): Promise<this> {
    for await (const page of entities) await paced(page.length, (index) => this.addEntity(page[index]));
    for await (const page of triples) await paced(page.length, (index) => this.addTriple(page[index]));
    this.bySubject = new Buckets(this.subjects, this.nodes.length);
    this.byObject = new Buckets(this.objects, this.nodes.length);
    this.links = await Links.of(this);
    return this;
  }

  get nodes(): readonly GraphNode[] {
    return this.numbering.values;
  }

  get tripleCount(): number {
    return this.subjects.length;
  }

  /** Follows merges. */
  nodeOf(term: Term): number | undefined {
    const key = termKey(term);
    return this.numbering.find(key) ?? this.redirects.get(key);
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
    return this.names.get(key) ?? [];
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

  findTriple(key: string): number | undefined {
    return this.keys.find(key);
  }

  detailsOf(triple: number): Details {
    return this.details.get(triple) ?? NO_DETAILS;
  }

  triple(triple: number): Triple {
    const object = this.nodes[this.objects[triple]];
    return {
      key: this.keys.values[triple],
      subject: (this.nodes[this.subjects[triple]] as Entity).iri,
      predicate: this.predicateIris.values[this.predicates[triple]],
      object: isEntity(object) ? object.iri : object,
      ...this.detailsOf(triple),
    };
  }

  /** In pages, so that they are never all unpacked at once. */
  *triplesBut(keys: Set<string>): Generator<Triple[]> {
    for (const page of chunks(this.keys.values, PAGE))
      yield page.flatMap((key) => (keys.has(key) ? [] : this.triple(this.findTriple(key)!)));
  }

  private addEntity(entity: Entity): void {
    const node = this.addNode(entity.iri, entity);
    for (const iri of entity.formerIris) this.redirects.set(iri, node);
    this.entities.push(entity);
  }

  private addNode(key: string, value: GraphNode): number {
    const node = this.numbering.add(key, value);
    for (const name of new Set(namesOf(value).map(nameKey))) upsert(this.names, name, () => []).push(node);
    return node;
  }

  private addTerm(term: Term): number {
    return this.nodeOf(term) ?? this.addNode(termKey(term), term as Literal);
  }

  private addTriple({ key, subject, predicate, object, qualifiers, wordings, corrections }: Triple): void {
    const triple = this.keys.add(key, key);
    this.subjects.push(this.addTerm(subject));
    this.predicates.push(this.predicateIris.add(predicate, predicate));
    this.objects.push(this.addTerm(object));
    for (const qualifier of qualifiers) this.addTerm(qualifier.object);
    if (qualifiers.length + wordings.length + corrections.length > 0) {
      this.details.set(triple, { qualifiers, wordings, corrections });
    }
  }
}

export const namesOf = (node: GraphNode): string[] => (isEntity(node) ? [node.label, ...node.aliases] : [node.label]);
