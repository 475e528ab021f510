import type { Assertion, Passage, RawFact } from '../graph/extraction.js';

/** Something in a file that was left out, or may have been misread. */
export interface ReadProblem {
  code: 'BAD_ROW' | 'AMBIGUOUS_VALUE' | 'LEFT_OUT' | 'NO_TEXT_LAYER' | 'NOT_FETCHED';
  message: string;
}

export interface Content {
  /** What quotes point into, where that is not the file's own text. */
  text?: string;
  passages?: Passage[];
  facts?: RawFact[];
  assertions?: Assertion[];
  problems?: ReadProblem[];
}

/** Throws `Unreadable` when nothing can be taken from the input. */
export type Reader<Input> = (input: Input) => Content | Promise<Content>;

const MAX_PROBLEMS = 100;

/** A file's first problems, and a count of the rest. */
export class Problems {
  private readonly first: ReadProblem[] = [];
  private more = 0;

  add(code: ReadProblem['code'], message: string): void {
    if (this.first.length < MAX_PROBLEMS) this.first.push({ code, message });
    else this.more++;
  }

  get list(): ReadProblem[] {
    const { first, more } = this;
    return more > 0
      ? [...first, { code: first.at(-1)!.code, message: `It has ${more} more problems like these.` }]
      : first;
  }
}
