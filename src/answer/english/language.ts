import { LRUCache } from 'lru-cache';
import type { Links } from '../../graph/links.js';
import { contentWords, isFunctionWord } from '../../graph/words.js';
import { take, upsert } from '../../runtime/collections.js';
import { lemmasOf } from './inflection.js';
import { isInDictionary } from './kinship.js';
import { senseOf } from './wordnet.js';

/** Words that the dictionary lacks, because it has only nouns, verbs and adjectives. */
const SMALL_WORDS =
  /^(?:can|could|would|should|shall|please|any|anyone|anything|someone|something|whoever|else|again|than|since|until|if|but|nor|yet|ever|among|toward|towards|onto|without|via|per|\w+self|[a-z]|ll|ve|re|(?:is|are|was|were|do|does|did|has|have|had)n)$/;

/** Words that mark a question as English, and that its neighbours do not share, as they do "was", "is" and "in". */
const MARKERS = /^(?:wh(?:o|om|ose|at|ich|ere|en|y)|how|the|does|did|list|show|tell|give)$/;

const known = new LRUCache<string, boolean>({
  max: 50_000,
  memoMethod: (word) =>
    isFunctionWord(word) ||
    SMALL_WORDS.test(word) ||
    (word.endsWith('ly') && lemmasOf(word.replace(/ily$/, 'yly').slice(0, -2), 'adj').length > 0) ||
    (['noun', 'verb', 'adj'] as const).some((part) =>
      // The dictionary also lists people and places, with a capital.
      lemmasOf(word, part).some(({ base, senses }) =>
        senses.some((id) => senseOf(id).words.some((one) => one.split('(')[0] === base)),
      ),
    ),
});

export const isEnglishWord = (word: string): boolean => known.memo(word);

/** The encoder knows English only. It gives all words of a script that it lacks one vector, so they would all match. */
export function readsAsEnglish(words: string[]): boolean {
  const spoken = words.filter((word) => /^\p{L}+$/u.test(word));
  const unknown = spoken.filter((word) => !isEnglishWord(word));
  if (unknown.some((word) => !/\p{sc=Latin}/u.test(word))) return false;
  // Jargon is common in English questions, so they may have more unknown words.
  return unknown.length <= spoken.length * (spoken.some((word) => MARKERS.test(word)) ? 0.6 : 0.2);
}

/** Also true for the acronyms and proper names that the dictionary has. */
export const isReadable = (word: string): boolean => isEnglishWord(word) || isInDictionary(word);

const WORDS_SAMPLED = 200;
const schemas = new WeakMap<Links, boolean>();

/** False for predicates in another language, and for bare ids such as P31. */
export function hasEnglishPredicates(links: Links): boolean {
  return upsert(schemas, links, () => {
    const words = contentWords(take(links.vocabulary, WORDS_SAMPLED));
    return words.filter(isReadable).length >= words.length / 2;
  });
}
