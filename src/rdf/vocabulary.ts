import { XSD } from '../graph/terms.js';

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
export const OWL = 'http://www.w3.org/2002/07/owl#';
export const SKOS = 'http://www.w3.org/2004/02/skos/core#';
export const SH = 'http://www.w3.org/ns/shacl#';
export const PROV = 'http://www.w3.org/ns/prov#';
export const SCHEMA = 'https://schema.org/';
export const VG = 'urn:vouchgraph:ontology:';
export const WD = 'http://www.wikidata.org/entity/';
const WIKIDATA_PROPERTY = 'http://www.wikidata.org/prop/';
export const WDT = `${WIKIDATA_PROPERTY}direct/`;

export const RDF_TYPE = `${RDF}type`;
export const LABEL = `${RDFS}label`;
export const ALT_LABEL = `${SKOS}altLabel`;
export const PREF_LABEL = `${SKOS}prefLabel`;

/** An absolute IRI that every syntax can write. */
export const IRI = /^[a-z][a-z\d+.-]*:[^\p{Cc} <>"{}|^`\\]*$/iu;

/** PostgreSQL holds neither NUL nor half a surrogate pair. */
export const isStorable = (text: string): boolean => !/[\0\p{Cs}]/u.test(text);

/** Wikidata's ways from a subject to a statement, and from there to its value, a qualifier, or the details of either. */
const ROLES = { p: '', ps: 'statement/', pq: 'qualifier/', psv: 'statement/value/', pqv: 'qualifier/value/' };

export type Role = keyof typeof ROLES;

/** Wikidata's own IRI for one of its properties. Any other predicate's whole IRI follows `urn:vouchgraph:` and the role. */
export const inRole = (role: Role, predicate: string): string =>
  predicate.startsWith(WDT)
    ? WIKIDATA_PROPERTY + ROLES[role] + predicate.slice(WDT.length)
    : `urn:vouchgraph:${role}:${predicate}`;

export function roleOf(iri: string): { role: Role; predicate: string } | undefined {
  const ours = /^urn:vouchgraph:(p[sq]v?|p):(.+)/.exec(iri);
  if (ours) return { role: ours[1] as Role, predicate: ours[2] };
  const id = iri.slice(iri.lastIndexOf('/') + 1);
  const role = (Object.keys(ROLES) as Role[]).find((one) => iri === WIKIDATA_PROPERTY + ROLES[one] + id);
  return role && { role, predicate: WDT + id };
}

export const PREFIXES: Record<string, string> = {
  rdf: RDF,
  rdfs: RDFS,
  xsd: XSD,
  owl: OWL,
  skos: SKOS,
  schema: SCHEMA,
  vg: VG,
  general: 'urn:vouchgraph:general:',
  term: 'urn:vouchgraph:term:',
  wd: WD,
  wdt: WDT,
  ...Object.fromEntries(Object.entries(ROLES).map(([role, path]) => [role, WIKIDATA_PROPERTY + path])),
};
