import { Parser, Store, type Quad, type Term } from 'n3';
import { cleanLabel } from '../graph/extraction.js';
import { literalKind, type LiteralKind } from '../graph/literal.js';
import { XSD } from '../graph/terms.js';
import { identifierWords } from '../graph/words.js';
import { unique } from '../runtime/collections.js';
import type { OntologyDefinition, Predicate, Type } from './ontology.js';

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
const OWL = 'http://www.w3.org/2002/07/owl#';
const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const OURS = 'urn:vouchgraph:ontology:';

const CLASSES = [`${OWL}Class`, `${RDFS}Class`];
const KINDS = ['Object', 'Datatype', 'Functional', 'InverseFunctional', 'Symmetric', 'Transitive'];
const PROPERTIES = [`${RDF}Property`, `${OURS}Qualifier`, ...KINDS.map((kind) => `${OWL}${kind}Property`)];
const ANYTHING = [`${OWL}Thing`, `${RDFS}Resource`];

const isDatatype = (iri: string): boolean =>
  iri.startsWith(XSD) || [`${RDFS}Literal`, `${RDF}langString`, `${RDF}PlainLiteral`].includes(iri);

/** Throws an error that names the line. */
export const parseTurtle = (text: string): Quad[] =>
  new Parser({ format: 'text/turtle', baseIRI: 'https://vouchgraph.invalid/' }).parse(text);

/** The classes and properties that RDFS and OWL statements define. */
export function ontologyFromRdf(quads: Quad[]): OntologyDefinition {
  const rdf = new Statements(new Store(quads));
  const properties = unique([
    ...PROPERTIES.flatMap((kind) => rdf.subjects(`${RDF}type`, kind)),
    ...['domain', 'range', 'subPropertyOf'].flatMap((name) => rdf.subjects(RDFS + name)),
  ]);
  const predicates = properties.map((iri) => predicateOf(iri, rdf));
  const subclasses = rdf.subjects(`${RDFS}subClassOf`);
  const classes = unique([
    ...CLASSES.flatMap((kind) => rdf.subjects(`${RDF}type`, kind)),
    ...subclasses.flatMap((iri) => [iri, ...rdf.iris(iri, `${RDFS}subClassOf`)]),
    ...predicates.flatMap(({ domain, range }) => [...domain, ...range]),
  ]);
  return { open: false, types: classes.map((iri) => typeOf(iri, rdf)), predicates };
}

function typeOf(iri: string, rdf: Statements): Type {
  // Equivalent classes descend from each other.
  const parents = [...rdf.iris(iri, `${RDFS}subClassOf`), ...rdf.bothWays(iri, `${OWL}equivalentClass`)];
  return { iri, ...rdf.names(iri), parents: unique(parents), ...(isDatatype(iri) && { isDatatype: true }) };
}

function predicateOf(iri: string, rdf: Statements): Predicate {
  const [domain, range] = ['domain', 'range'].map((side) => rdf.constraint(iri, RDFS + side));
  const kinds = rdf.iris(iri, `${RDF}type`);
  const allowedQualifiers = rdf.iris(iri, `${OURS}allowedQualifier`);
  const anyText = range.length === 0 && kinds.includes(`${OWL}DatatypeProperty`);
  return {
    iri,
    ...rdf.names(iri),
    inverseNames: rdf.texts(iri, `${OURS}inverseLabel`),
    domain,
    range,
    literals: anyText ? ['text'] : unique(range.flatMap((type) => valuesOf(type, rdf))),
    allowedQualifiers: allowedQualifiers.length > 0 ? allowedQualifiers : null,
    usedAs: kinds.length === 1 && kinds[0] === `${OURS}Qualifier` ? 'qualifier' : 'both',
  };
}

/** Some ontologies have classes called "Date" and "Number" where others use XSD's datatypes. */
function valuesOf(type: string, rdf: Statements): LiteralKind[] {
  if (isDatatype(type)) return [literalKind(type)];
  const { label } = rdf.names(type);
  return /^(?:date|date ?time|year)$/i.test(label)
    ? ['time']
    : /^(?:number|integer|decimal|float)$/i.test(label)
      ? ['number']
      : /^(?:string|text)$/i.test(label)
        ? ['text']
        : [];
}

const irisAmong = (terms: Term[]): string[] =>
  terms.filter(({ termType }) => termType === 'NamedNode').map(({ value }) => value);

class Statements {
  constructor(private readonly store: Store) {}

  subjects(predicate: string, object: string | null = null): string[] {
    return irisAmong(this.store.getSubjects(predicate, object, null));
  }

  iris(subject: string, predicate: string): string[] {
    return irisAmong(this.store.getObjects(subject, predicate, null));
  }

  bothWays(iri: string, predicate: string): string[] {
    return [...this.iris(iri, predicate), ...this.subjects(predicate, iri)];
  }

  /** The texts in English or in no language, or else all of them. */
  texts(subject: string, predicate: string): string[] {
    const literals = this.store.getObjects(subject, predicate, null).filter((term) => term.termType === 'Literal');
    const english = literals.filter(({ language }) => /^(?:en\b|$)/.test(language));
    return (english.length > 0 ? english : literals).map(({ value }) => cleanLabel(value)).filter(Boolean);
  }

  names(iri: string): Pick<Type, 'label' | 'aliases' | 'description'> {
    const preferred = [`${SKOS}prefLabel`, `${RDFS}label`].flatMap((predicate) => this.texts(iri, predicate));
    const localName = identifierWords(iri.split(/[/#:]/).at(-1)!).join(' ') || iri;
    const [label, ...aliases] = unique([
      ...(preferred.length > 0 ? preferred : [localName]),
      ...this.texts(iri, `${SKOS}altLabel`),
    ]);
    const [description] = [`${SKOS}definition`, `${RDFS}comment`].flatMap((predicate) => this.texts(iri, predicate));
    return { label, aliases, ...(description && { description }) };
  }

  /** The classes of a domain or range. A property that states none has those of its nearest superproperty. */
  constraint(property: string, side: string): string[] {
    const lineage = new Set([property]);
    for (const member of lineage) {
      const stated = this.store.getObjects(member, side, null);
      if (stated.length > 0) return this.alternatives(stated);
      for (const parent of this.iris(member, `${RDFS}subPropertyOf`)) lineage.add(parent);
    }
    return [];
  }

  private alternatives(stated: Term[]): string[] {
    const classes: string[] = [];
    const pending = new Map(stated.map((term) => [term.id, term]));
    for (const term of pending.values()) {
      const parts = [`${OWL}unionOf`, `${RDF}first`, `${RDF}rest`].flatMap((link) =>
        this.store.getObjects(term, link, null),
      );
      for (const part of parts) pending.set(part.id, part);
      // What any other class expression admits is unknown, so the constraint cannot be enforced.
      if (ANYTHING.includes(term.value) || (term.termType === 'BlankNode' && parts.length === 0)) return [];
      if (term.termType === 'NamedNode' && term.value !== `${RDF}nil`) classes.push(term.value);
    }
    return classes;
  }
}
