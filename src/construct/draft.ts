import type { DocumentTerm } from '../graph/document-terms.js';
import type { RawFact, RawQualifier } from '../graph/extraction.js';
import type { Entity, Literal, Wording } from '../graph/terms.js';
import type { Predicate } from '../ontology/ontology.js';

export interface SourceRef {
  id: string;
  name: string;
  /** A chat model read its facts from prose. */
  isProse: boolean;
  /** What its prose defines. */
  terms?: DocumentTerm[];
}

export interface SourcedFact extends RawFact {
  source: SourceRef;
  /** The position of its extraction within the source. */
  extraction: number;
}

/** An entity as it is stored: with what a later build needs to know it again. */
export interface KnownEntity extends Entity {
  /** The order in which IRIs were minted. */
  serial: number;
  mentions: Mention[];
}

/** `scope` is a source's name for a term that means something only within that source, and otherwise empty. */
export type Mention = [label: string, typeLabel: string, scope: string];

export type DraftTerm = KnownEntity | Literal;

export interface DraftQualifier {
  raw: RawQualifier;
  predicate: string;
  object: DraftTerm;
}

/** A fact on its way from an extractor's words to a triple. Mending changes it in place. */
export interface Draft {
  fact: SourcedFact;
  subject: KnownEntity;
  predicate: string;
  object: DraftTerm;
  qualifiers: DraftQualifier[];
  /** Its subject is the fact's object. */
  isTurned: boolean;
  wording?: Wording;
  corrections: string[];
}

/** One way to understand a predicate's label. */
export interface Reading {
  predicate: Predicate;
  /** The label runs from the predicate's object to its subject. */
  reversed: boolean;
}
