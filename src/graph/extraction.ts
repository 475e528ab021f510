/** Where a fact stands in its source's text, in UTF-16 units. The offsets are null if the file escapes the text. */
export interface Quote {
  text: string;
  start: number | null;
  end: number | null;
}

export interface RawQualifier {
  predicate: string;
  object: string;
  objectType?: string;
}

/** A fact in an extractor's own words, before any ontology. */
export interface RawFact {
  subject: string;
  predicate: string;
  object: string;
  subjectType?: string;
  objectType?: string;
  qualifiers?: RawQualifier[];
  quote: Quote;
  /** The quote is the row of a file, and no sentence that could confirm the fact. */
  quotesRow?: boolean;
}

/** A stretch of prose that is extracted in one go. */
export interface Passage {
  /** The headings above it, outermost first. */
  headings: string[];
  text: string;
  sentences: Quote[];
}

export const MAX_LABEL_LENGTH = 1000;

/** A label on one line, with no control characters. */
export const cleanLabel = (text: string): string =>
  text
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize('NFC');
