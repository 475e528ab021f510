import type { Assertion, Passage, RawFact } from '../graph/extraction.js';

/** Something in a file that was left out, or may have been misread. */
export interface ReadProblem {
  code: 'BAD_ROW' | 'AMBIGUOUS_VALUE' | 'DENIED_BY_TEXT' | 'LEFT_OUT' | 'NO_TEXT_LAYER' | 'NOT_FETCHED';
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

/** A file's first problems, and a count of the rest by their code, so that a flood of one hides no other. */
export class Problems {
  private readonly first: ReadProblem[] = [];
  private readonly more = new Map<ReadProblem['code'], number>();

  add(code: ReadProblem['code'], message: string): void {
    if (this.first.length < MAX_PROBLEMS) this.first.push({ code, message });
    else this.more.set(code, (this.more.get(code) ?? 0) + 1);
  }

  get list(): ReadProblem[] {
    const rest = [...this.more].map(([code, count]) => ({
      code,
      message: `Further problems of the kind ${code}: ${count}.`,
    }));
    return [...this.first, ...rest];
  }
}
