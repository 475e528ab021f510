/** The letters are explained in `relations.txt`. */
export type Phrases = Record<'n' | 'r' | 'v' | 'b' | 't' | 'q' | 'p', string[]>;

/** A relation of the lexicon, with the ways to say it. */
export interface Entry {
  /** Empty when any kind will do. */
  subjects: string[];
  objects: string[];
  marks: string;
  phrases: Phrases;
}

export const entryOf = (phrases: Partial<Phrases>, objects: string[] = [], marks = ''): Entry => ({
  subjects: [],
  objects,
  marks,
  phrases: { n: [], r: [], v: [], b: [], t: [], q: [], p: [], ...phrases },
});

export const bare = (phrase: string): string => phrase.replace('~', '');

export const allPhrases = ({ phrases }: Entry): string[] =>
  [...phrases.v, ...phrases.n, ...phrases.b, ...phrases.r].map(bare);
