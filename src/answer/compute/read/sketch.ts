import type { Interval } from '../../../graph/interval.js';
import type { Word } from '../../../graph/words.js';
import type { Span } from '../../question.js';
import type { Bound } from '../plan.js';

export type Comparison = Bound[0];

/** One thing that an adjective may measure. */
export interface Sense {
  of: 'number' | 'date';
  /** More of the adjective is a higher number or a later date. */
  rises: boolean;
  /** Words in the names of the predicates that it usually means, and of those that it may. */
  usual: string[];
  possible: string[];
  /** A unit of what it measures. */
  unit?: string;
}

/** "Longer", "most", "cheapest". */
export interface Degree {
  senses: Sense[];
  /** It may mean how many: "more", "fewest". */
  counts?: boolean;
  /** "Most common" counts without saying what. */
  isFrequency?: boolean;
}

export interface Quantity {
  /** Its readings as a number. */
  amounts: { value: number; unit?: string }[];
  dates?: Required<Interval>;
  /** No one date names them: a decade, or "next year". */
  isStretch?: boolean;
}

export interface Test {
  /** With a degree, ">" is more of it. */
  comparisons: [Comparison, Quantity][];
  /** What stands in the place of a value, as in "longer than the Aurora". */
  reference?: readonly number[];
  degree?: Degree;
  /** "Before" and "since" are said of dates, and "over" of numbers. */
  of?: Sense['of'];
  /** The word before its value. */
  lead?: string;
}

/** A part of a question that a plan must account for. */
export interface Given {
  span: Span;
  /** The nodes of each name in "A, B or C". */
  names?: (readonly number[])[];
  joined?: 'or' | 'and' | 'both';
  /** Its words may be ordinary ones. */
  isDoubtful?: boolean;
  test?: Test;
  /** Set for what is added up or ranked by. */
  measure?: Measure;
}

export interface Measure {
  degree?: Degree;
  /** With no degree, what an adjective says of it. */
  senses?: Sense[];
  aggregate?: 'COUNT' | 'SUM' | 'AVERAGE';
  limit?: number;
  /** "Per supplier": every one is listed, with its amount. */
  isForEach?: boolean;
}

/** What a question's wording says, before any predicate is chosen. */
export interface Sketch {
  words: Word[];
  asks: 'how many' | 'how much' | 'which' | 'who' | 'when' | 'where' | 'whether' | 'whether any';
  /** The words that may say what the answers are. */
  focus: Span;
  givens: Given[];
  /** What is asked to be the first of a ranking. */
  candidate?: readonly number[];
  /** The names that it asks to choose between. */
  rivals?: Given;
  /** It asks for facts that have ended. */
  isFormer: boolean;
  negations: { at: number; isAbsence: boolean }[];
  /** The words that a type or a predicate must explain. */
  free: number[];
  /** Its form is one that only a plan can answer. */
  needsPlan: boolean;
  /** It may also be a lookup in other words, as "how many employees does Acme have" is. */
  mayNeedPlan: boolean;
}
