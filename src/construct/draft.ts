import type { DocumentTerm } from '../graph/document-terms.js';
import type { Alignment, Assertion, Quote, RawFact, RawQualifier } from '../graph/extraction.js';
import type { Literal, Mention, Mentioned, Triple, Wording } from '../graph/terms.js';
import type { Predicate } from '../ontology/ontology.js';

export interface SourceRef {
  id: string;
  name: string;
  /** A chat model read its facts from prose. */
  isProse: boolean;
  /** What its prose defines. */
  terms?: DocumentTerm[];
}

/** Where something was stated. */
export interface Origin {
  quote: Quote;
  source: SourceRef;
  /** The position of its extraction within the source. */
  extraction: number;
  /** Its own position within that. */
  item: number;
  /** What the source said, if it said it in IRIs. */
  assertion?: Assertion;
  alignment?: Alignment;
}

export type SourcedFact = RawFact & Origin;

/** An entity as it is stored: with what a later build needs to know it again. */
export interface KnownEntity extends Mentioned {
  /** The order in which IRIs were minted. 0 for an IRI that a source gave. */
  serial: number;
  /** The serial and the first mention of each minted IRI that was merged into it. */
  origins?: [serial: number, first: Mention | null][] | null;
  /** How often triples that are shown name it. */
  degree: number;
  /** RDF gives it a type or a name. */
  isDescribed?: true | null;
  /** No reader sees it. It is kept for its IRI, since a decision may be reverted. */
  isHidden?: true | null;
}

export interface KnownTriple extends Triple {
  /** The keys of people's edits in their order, each after "+" if it added the triple and "-" if it retracted it. */
  edits?: string[] | null;
  isHidden?: true | null;
}

export type DraftTerm = KnownEntity | Literal;

export interface DraftQualifier {
  raw: RawQualifier;
  predicate: string;
  object: DraftTerm;
}

/** A triple as one source states it, ready to be assembled. */
export interface Finished {
  fact: Origin;
  subject: KnownEntity;
  predicate: string;
  object: DraftTerm;
  qualifiers: Omit<DraftQualifier, 'raw'>[];
  wording?: Wording;
  corrections: string[];
}

/** A fact on its way from an extractor's words to a triple. Mending changes it in place. */
export interface Draft extends Finished {
  fact: SourcedFact;
  qualifiers: DraftQualifier[];
  /** Its subject is the fact's object. */
  isTurned: boolean;
}

/** One way to understand a predicate's label. */
export interface Reading {
  predicate: Predicate;
  /** The label runs from the predicate's object to its subject. */
  reversed: boolean;
}
