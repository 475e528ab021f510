/** The letters are explained in `relations.txt`. `d` and `e` are noun phrases for the object and for the subject. */
export type Phrases = Record<'n' | 'r' | 'v' | 'b' | 't' | 'q' | 'p' | 'd' | 'e', string[]>;

export interface PredicateName {
  label: string;
  reversed: boolean;
}

/** A relation of the lexicon, with the ways to say it. */
export interface Entry {
  /** Empty when any kind will do. */
  subjects: string[];
  objects: string[];
  marks: string;
  phrases: Phrases;
  /** What graphs call it, where that is given and not made from the phrases. */
  names?: PredicateName[];
}

export const entryOf = (phrases: Partial<Phrases>, objects: string[] = [], marks = ''): Entry => ({
  subjects: [],
  objects,
  marks,
  phrases: { n: [], r: [], v: [], b: [], t: [], q: [], p: [], d: [], e: [], ...phrases },
});

export const bare = (phrase: string): string => phrase.replace('~', '');

export const allPhrases = ({ phrases }: Entry): string[] =>
  [...phrases.v, ...phrases.n, ...phrases.b, ...phrases.r].map(bare);
