/** Enough of a word to know it in another regular form. */
export const stemOf = (word: string): string =>
  word
    .replace(/(?:ing|ed|es|s)$/, '')
    .replace(/[eiy]$/, '')
    .replace(/(.)\1$/, '$1');
