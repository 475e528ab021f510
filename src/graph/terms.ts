import { unescape } from 'node:querystring';
import { LRUCache } from 'lru-cache';

export const XSD = 'http://www.w3.org/2001/XMLSchema#';

export interface Literal {
  /** As the source wrote it. */
  label: string;
  /** In the datatype's canonical form, or for RDF as its file has it. */
  value: string;
  datatype: string;
  language?: string;
  unit?: string;
}

export interface Entity {
  iri: string;
  label: string;
  aliases: string[];
  types: string[];
  /** IRIs of the entities that were merged into this one. They keep resolving. */
  formerIris: string[];
  /** The statements that named it in RDF, unless they are one plain `rdfs:label`. */
  names?: Qualifier[] | null;
  /** In a snapshot: the sources' own type labels, as open IRIs, where the ontology has only a wider type. */
  statedTypes?: string[];
}

/**
 * One way in which sources name a thing. `scope` is a source's name for a term that means something only within that
 * source, and otherwise empty. `part` is the key of the split that took its facts from an entity.
 */
export type Mention = [label: string, typeLabel: string, scope: string, part?: string];

export interface Mentioned extends Entity {
  mentions: Mention[];
  /** For each mention, how many facts have it, and what its type label was aligned to. */
  tallies: [count: number, type?: string][];
}

/** As a snapshot keeps it. A type that a person took away takes its stated ones with it. */
export function withStatedTypes({ mentions, tallies, ...entity }: Mentioned): Entity {
  const stated = mentions.flatMap(([, label], at) => {
    const type = tallies[at]?.[1];
    return label && type && !isOpenIri(type) && entity.types.includes(type) ? openIri(label.toLowerCase()) : [];
  });
  return stated.length > 0 ? { ...entity, statedTypes: [...new Set(stated)] } : entity;
}

/** An entity's IRI, or a literal. */
export type Term = string | Literal;

export interface Qualifier {
  predicate: string;
  object: Term;
}

/** How a source put a predicate that alignment renamed. Questions often use the source's words. */
export interface Wording {
  label: string;
  /** The source named the triple's object first. */
  reversed: boolean;
}

export interface Triple {
  /** A digest of subject, predicate, object and qualifiers. */
  key: string;
  subject: string;
  predicate: string;
  object: Term;
  qualifiers: Qualifier[];
  wordings: Wording[];
  /** Keys of the corrections that shaped it. */
  corrections: string[];
}

export const tripleIri = (graphId: string, { key }: Triple): string => `urn:vouchgraph:${graphId}:triple:${key}`;

export const isEntity = (node: Entity | Literal): node is Entity => 'iri' in node;

/** Equal for two spellings of one value. */
export const termKey = (term: Term): string =>
  typeof term === 'string' ? term : `"${term.value}"${term.datatype} ${term.language ?? ''} ${term.unit ?? ''}`;

const OPEN = 'urn:vouchgraph:term:';

/** The IRI of a type or predicate that no ontology defines. It holds the label, so it needs no table. */
export const openIri = (label: string): string => OPEN + encodeURIComponent(label);

export const isOpenIri = (iri: string): boolean => iri.startsWith(OPEN);

const localNames = new LRUCache<string, string>({
  max: 10_000,
  memoMethod(iri) {
    const name = isOpenIri(iri) ? iri.slice(OPEN.length) : iri.split(/[/#:]/).findLast(Boolean)!;
    return unescape(name).replace(/\p{Cc}/gu, ' ');
  },
});

/** The last part of an IRI, decoded. For an open IRI that is its label. */
export const localName = (iri: string): string => localNames.memo(iri);
