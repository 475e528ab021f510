import type { Correction } from './correction.js';
import type { Literal, Mention } from './terms.js';

/** How a decision finds its entity in every later build. The mention stays in the graph for as long as the decision does. */
export interface Anchor {
  /** Empty for an entity that the decision itself brings. */
  iri: string;
  /** Absent for an entity that came from RDF, which its IRI finds. */
  mention?: Mention;
  /** What the mention's type label was aligned to. */
  type?: string;
}

/** A type or a predicate. Its label finds it in an ontology that lacks its IRI. */
export interface TermRef {
  iri: string;
  label: string;
}

export interface ClaimedLink {
  predicate: TermRef;
  object: Anchor | Literal;
}

export interface Claim extends ClaimedLink {
  subject: Anchor;
  qualifiers: ClaimedLink[];
}

export type Ruling =
  /** `retract` hides that triple, whoever states it, and whatever the decision's own facts become. */
  | { kind: 'EDIT'; add?: Claim; retract?: Claim }
  | { kind: 'TYPES'; entity: Anchor; types: TermRef[] }
  | { kind: 'RENAME'; entity: Anchor; label: string }
  | { kind: 'MERGE'; entities: Anchor[] }
  /** The mentions with these labels and scopes leave the entity, and so do its mentions in the decision's facts. */
  | { kind: 'SPLIT'; entity: Anchor; names: [label: string, scope: string][]; labels: string[] }
  /** Its facts get no repairs but those that are `allowed`, and the entity does not get the type. */
  | { kind: 'VETO'; allowed: string[]; entity?: Anchor; type?: string }
  | { kind: 'ACCEPT'; item: string };

/** A person's word. It binds to what facts say and to their sources' names, so it outlives an edit of their files. */
export type Decision = Ruling & {
  key: string;
  /** Decisions apply in this order. */
  serial: number;
  /** Digests of the raw facts that it is about. */
  facts: string[];
  /** The names of their sources. */
  sources: string[];
  /** Absent for a revert, which is recorded on the correction that it ended. */
  record?: Correction;
};

export type DecisionOf<Kind extends Ruling['kind']> = Extract<Decision, { kind: Kind }>;

export const isAnchor = (term: Anchor | Literal): term is Anchor => 'iri' in term;

export const anchorsIn = (claim?: Claim): Anchor[] =>
  claim ? [claim.subject, claim.object, ...claim.qualifiers.map(({ object }) => object)].filter(isAnchor) : [];

export function anchorsOf(ruling: Ruling): Anchor[] {
  if (ruling.kind === 'EDIT') return [...anchorsIn(ruling.retract), ...anchorsIn(ruling.add)];
  return 'entities' in ruling ? ruling.entities : 'entity' in ruling && ruling.entity ? [ruling.entity] : [];
}
