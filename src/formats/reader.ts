import type { Passage, RawFact } from '../graph/extraction.js';

/** Something in a file that was left out, or may have been misread. */
export interface ReadProblem {
  code: 'BAD_ROW' | 'AMBIGUOUS_VALUE';
  message: string;
}

export type Content = { passages: Passage[] } | { facts: RawFact[]; problems: ReadProblem[] };

/** Throws `Unreadable` when nothing can be taken from the text. */
export type Reader = (text: string) => Content;

/** Its message completes "The file could not be read: …". */
export class Unreadable extends Error {}
