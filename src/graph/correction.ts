import type { Mention } from './terms.js';

export interface Violation {
  /** One of the ontology's `RULE_NAMES`. */
  rule: string;
  message: string;
}

export const CORRECTION_ACTIONS = [
  'SWAP',
  'REPLACE_PREDICATE',
  'ADD_SUBJECT_TYPE',
  'ADD_OBJECT_TYPE',
  'REPLACE_QUALIFIER',
  'ADD_QUALIFIER_TYPE',
  'MERGE_ENTITIES',
  'SPLIT_ENTITY',
  'EDIT',
  'ACCEPT',
] as const;

export type CorrectionAction = (typeof CORRECTION_ACTIONS)[number];

export interface CorrectionCandidate {
  action: CorrectionAction;
  label?: string;
  iri?: string;
}

/** Copies by label, since the state before a repair may never have been part of a version. */
export interface CorrectionState {
  triples: {
    subject: string;
    predicate: string;
    object: string;
    qualifiers: { predicate: string; object: string }[];
  }[];
  entities: { iri: string; label: string; types: string[] }[];
}

export interface Correction {
  /** The same in every build that makes this correction. */
  key: string;
  action: CorrectionAction;
  decidedBy: 'RULE' | 'MODEL' | 'PERSON';
  actor: string;
  /** Why a person decided so. */
  reason?: string | null;
  /** Null once its source is erased, as are `before` and `after`. */
  summary: string | null;
  violations: Violation[];
  before: CorrectionState | null;
  after: CorrectionState | null;
  /** What a revert must undo: the type that an entity gained, or the mention that was merged into it. */
  basis?: { iri: string; type?: string; mention?: Mention } | null;
  candidates: CorrectionCandidate[];
}

export const sayTriple = ({ subject, predicate, object, qualifiers }: CorrectionState['triples'][number]): string =>
  `(${subject} | ${predicate} | ${object}${qualifiers.map((one) => ` {${one.predicate}: ${one.object}}`).join('')})`;
