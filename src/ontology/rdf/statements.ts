import type { Quad, Term } from 'n3';
import { cleanLabel } from '../../graph/extraction.js';
import { localName } from '../../graph/terms.js';
import { identifierWords } from '../../graph/words.js';
import { isLiteral } from '../../rdf/terms.js';
import { ALT_LABEL, LABEL, PREF_LABEL, RDF, RDF_TYPE, RDFS, SH, SKOS } from '../../rdf/vocabulary.js';
import { groupBy, unique, upsert } from '../../runtime/collections.js';
import type { Type } from '../ontology.js';

const OBO = 'http://purl.obolibrary.org/obo/';
const ALIASES = [ALT_LABEL, `${OBO}IAO_0000118`, 'http://www.geneontology.org/formats/oboInOwl#hasExactSynonym'];
const DESCRIPTIONS = [`${SKOS}definition`, `${OBO}IAO_0000115`, `${RDFS}comment`, `${SH}description`];

export const isNamed = (id: string): boolean => !/^(?:_:|"|$)/.test(id);

/** The statements of an ontology's files. A node is its IRI, or `_:` and a name. */
export class Statements {
  private readonly byPredicate: Map<string, Quad[]>;
  private readonly bySubject: Map<string, Quad[]>;
  private readonly byObject = new Map<string, Map<string, Quad[]>>();

  constructor(quads: Quad[]) {
    this.byPredicate = groupBy(quads, ({ predicate }) => predicate.id);
    this.bySubject = groupBy(quads, ({ subject }) => subject.id);
  }

  having(predicate: string): Quad[] {
    return this.byPredicate.get(predicate) ?? [];
  }

  about(subject: string): Quad[] {
    return this.bySubject.get(subject) ?? [];
  }

  subjects(predicate: string, object: string): string[] {
    const index = upsert(this.byObject, predicate, () => groupBy(this.having(predicate), (quad) => quad.object.id));
    return (index.get(object) ?? []).map(({ subject }) => subject.id);
  }

  terms(subject: string, ...predicates: string[]): Term[] {
    return predicates.flatMap((predicate) =>
      this.about(subject).flatMap((quad) => (quad.predicate.id === predicate ? [quad.object] : [])),
    );
  }

  objects(subject: string, ...predicates: string[]): string[] {
    return unique(this.terms(subject, ...predicates).map(({ id }) => id));
  }

  bothWays(node: string, predicate: string): string[] {
    return unique([...this.objects(node, predicate), ...this.subjects(predicate, node)]);
  }

  isA(node: string, type: string): boolean {
    return this.objects(node, RDF_TYPE).includes(type);
  }

  /** The items of the lists that a node has under some predicates. */
  items(node: string, ...predicates: string[]): string[] {
    const cells = new Set(this.objects(node, ...predicates));
    for (const cell of cells) for (const rest of this.objects(cell, `${RDF}rest`)) cells.add(rest);
    return [...cells].flatMap((cell) => this.objects(cell, `${RDF}first`));
  }

  /** The texts in English or in no language, or else all of them. */
  texts(subject: string, ...predicates: string[]): string[] {
    const literals = this.terms(subject, ...predicates).filter(isLiteral);
    const english = literals.filter(({ language }) => /^(?:en\b|$)/.test(language));
    return (english.length > 0 ? english : literals).map(({ value }) => cleanLabel(value)).filter(Boolean);
  }

  /** `shapes` may name a term that has no name of its own. */
  names(iri: string, shapes: string[] = []): Pick<Type, 'label' | 'aliases' | 'description'> {
    const preferred = [
      ...this.texts(iri, PREF_LABEL, LABEL),
      ...shapes.flatMap((shape) => this.texts(shape, `${SH}name`)),
    ];
    const fallback = identifierWords(localName(iri)).join(' ') || iri;
    const [label, ...aliases] = unique([
      ...(preferred.length > 0 ? preferred : [fallback]),
      ...this.texts(iri, ...ALIASES),
    ]);
    const [description] = [iri, ...shapes].flatMap((node) => this.texts(node, ...DESCRIPTIONS));
    return { label, aliases, ...(description && { description }) };
  }
}
