import type { CorrectionState } from '../../graph/correction.js';
import type { Decision } from '../../graph/decision.js';
import type { Problem } from '../../store/builds.js';
import type { StoredCorrection } from '../../store/corrections.js';
import type { Graph, Version } from '../../store/graphs.js';
import type { Store } from '../../store/store.js';

/** Entities, types and predicates are named by IRI or label. A type is for an entity that is new. */
export interface LinkInput {
  predicate: string;
  object: string;
  objectType?: string | null;
}

export interface TripleInput extends LinkInput {
  subject: string;
  subjectType?: string | null;
  qualifiers?: LinkInput[] | null;
}

/** What a person asks of a graph. Triples are named by their keys. */
export type Change =
  | { kind: 'RESTORE'; number: number }
  | ({ reason: string } & (
      | { kind: 'ADD'; triple: TripleInput }
      | { kind: 'CHANGE'; triple: string; to: { [Part in keyof TripleInput]?: TripleInput[Part] | null } }
      | { kind: 'RETRACT'; triples: string[] }
      | { kind: 'TYPES'; entity: string; types: string[] }
      | { kind: 'RENAME'; entity: string; label: string }
      | { kind: 'MERGE'; entities: string[] }
      | { kind: 'SPLIT'; entity: string; names: string[]; triples: string[] }
      | { kind: 'REVERT'; corrections: number[] }
      | { kind: 'ACCEPT'; item: string; summary: string; state: CorrectionState }
      | { kind: 'ERASE'; source: string }
    ));

export type ChangeOf<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

export interface Occasion {
  store: Store;
  graph: Graph;
  head: Version;
  actor: string;
}

/** What a change comes to at one head. */
export interface Decided {
  base?: Version;
  made?: Decision[];
  /** The keys of decisions. */
  withdrawn?: string[];
  reverted?: StoredCorrection[];
  problems?: Problem[];
}
