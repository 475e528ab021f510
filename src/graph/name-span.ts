import { parseLiteral } from './literal.js';
import { termKey } from './terms.js';
import { ARTICLES, foldedWords, wordsOf } from './words.js';

export interface Span {
  start: number;
  end: number;
}

const MAX_VALUE_WORDS = 5;

/** Where a name first stands in a text. A date or a number may be spelled another way there. */
export function spanOf(name: string, text: string): Span | undefined {
  const words = wordsOf(text);
  const all = foldedWords(name);
  const wanted = all.length > 1 && ARTICLES.has(all[0]) ? all.slice(1) : all;
  const literal = parseLiteral(name);
  for (const [from, { start }] of words.entries()) {
    if (wanted.length > 0 && wanted.every((word, index) => words[from + index]?.text === word))
      return { start, end: words[from + wanted.length - 1].end };
    for (const { end } of literal ? words.slice(from, from + MAX_VALUE_WORDS) : []) {
      // A currency sign or a percent sign is no part of a word.
      const [sign, percent] = [/[$€£¥]/.test(text[start - 1] ?? ''), text[end] === '%'].map(Number);
      const written = parseLiteral(text.slice(start - sign, end + percent));
      if (written && termKey(written) === termKey(literal!)) return { start, end };
    }
  }
  return undefined;
}

export const names = (text: string, name: string): boolean => spanOf(name, text) !== undefined;
