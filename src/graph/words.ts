export interface Word {
  /** Lower case, without accents. */
  text: string;
  /** As written. */
  raw: string;
  start: number;
  end: number;
}

// Scripts written without spaces give one word for each character. "C++", "C#" and "3.1" stay whole.
const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]';
const SPACED = `(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]|(?<=\\d)[.,](?=\\d))`;
const WORD = new RegExp(`['’]s\\b|${UNSPACED}\\p{M}*|${SPACED}+(?:[+#]+(?![\\p{L}\\p{N}]))?`, 'giu');

const ASCII = /^[ -~]*$/;

const fold = (raw: string): string =>
  ASCII.test(raw)
    ? raw.toLowerCase()
    : raw
        .normalize('NFKD')
        .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
        .replace('’', "'")
        .toLowerCase()
        .normalize('NFC');

export const wordsOf = (text: string): Word[] =>
  [...text.matchAll(WORD)].map(({ 0: raw, index }) => ({
    text: fold(raw),
    raw,
    start: index,
    end: index + raw.length,
  }));

export const foldedWords = (text: string): string[] => (text.match(WORD) ?? []).map(fold);

/** Equal for names that differ in case, accents or punctuation. A name of symbols alone is its own key. */
export const nameKey = (name: string): string => foldedWords(name).join(' ') || name.trim();

/** The words of an identifier such as `placeOfBirth` or `place_of_birth`. */
export const identifierWords = (label: string): string[] => foldedWords(label.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));

export const isCapitalised = ({ raw }: Word): boolean => /^\p{Lu}/u.test(raw);

const list = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const PREPOSITIONS = list(`
  of by in on at to for from with into under after before as about against through over between during upon within
  near across out up`);

export const AUXILIARIES = list('is are was were be been being has have had do does did');

export const ARTICLES = list('a an the');

export const PRONOUNS = list(
  'he she it they we i you him her them us me his its their our my your this that these those',
);

const OTHER_FUNCTION_WORDS = list(`
  's who whom whose what which where when why how and or also same both other there not no never many much`);

const FUNCTION_WORDS = new Set([...PREPOSITIONS, ...AUXILIARIES, ...ARTICLES, ...PRONOUNS, ...OTHER_FUNCTION_WORDS]);

/** A word that carries grammar rather than a subject matter. */
export const isFunctionWord = (word: string): boolean => FUNCTION_WORDS.has(word);

export const contentWords = (words: string[]): string[] => words.filter((word) => !isFunctionWord(word));
