import type { Qualifier, Term, Wording } from './terms.js';

/** Where a fact stands in its source's text, in UTF-16 units. The offsets are null if the file escapes the text. */
export interface Quote {
  text: string;
  start: number | null;
  end: number | null;
  /** The page of a PDF or the slide on which it begins, from 1. */
  page?: number;
}

export interface RawQualifier {
  predicate: string;
  object: string;
  objectType?: string;
  /** The object is neither a thing nor a date or number, whatever it looks like. */
  isText?: boolean;
}

/** A fact in an extractor's own words, before any ontology. */
export interface Statement extends RawQualifier {
  subject: string;
  subjectType?: string;
  qualifiers?: RawQualifier[];
}

/** A statement with its place in a source. */
export interface RawFact extends Statement {
  quote: Quote;
  /** Earlier words that name what the quote calls "she" or "the film". */
  context?: string;
  /** The quote is the row of a file, and no sentence that could confirm the fact. */
  quotesRow?: boolean;
  /** Tells the subject from its namesakes in the same table. */
  subjectKey?: string;
}

/** What a source says in IRIs. A blank node is `_:` and a name that holds within the source. */
export interface Assertion {
  subject: string;
  predicate: string;
  object: Term;
  qualifiers?: Qualifier[];
  wordings?: Wording[];
  /** The named graph that it stood in. */
  graph?: string;
  /** Without one, the assertion itself is quoted. */
  quote?: Quote;
}

/** What a fact's predicate was taken for, before any repair. */
export interface Alignment {
  /** An IRI. Absent for a label that stayed unmapped. */
  predicate?: string;
  reversed?: true;
  by: 'NAME' | 'ALIGNER' | 'PERSON' | 'NONE';
}

/** What a chat model said and the text does not bear out. */
export interface HeldOut {
  fact: Statement;
  reason: string;
  /** Absent when no sentence has either of its names. */
  quote?: Quote;
}

/** A stretch of prose that is extracted in one go. */
export interface Passage {
  /** The headings above it, outermost first. */
  headings: string[];
  /** An earlier sentence that names what the passage calls "she" or "the firm". */
  context?: string;
  text: string;
  sentences: Quote[];
}

export const MAX_LABEL_LENGTH = 1000;

const PLAIN = /^[!-~]+(?: [!-~]+)*$/;

/** A label on one line, with no control characters. */
export const cleanLabel = (text: string): string =>
  text.length < MAX_LABEL_LENGTH && PLAIN.test(text)
    ? text
    : text
        .replace(/\p{Cs}/gu, '\ufffd')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .normalize('NFC');

/** The problems after which a graph lacks some or all of a source's facts. */
export const UNREAD = [
  'UNSUPPORTED_FORMAT',
  'UNREADABLE_SOURCE',
  'LIMIT_EXCEEDED',
  'NO_CHAT_MODEL',
  'DOWNLOAD_FAILED',
  'CHAT_MODEL_FAILED',
  'BAD_ROW',
  'NO_TEXT_LAYER',
  'PARTIAL_EXTRACTION',
];
