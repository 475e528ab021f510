import { LRUCache } from 'lru-cache';
import { groupBy } from '../../runtime/collections.js';
import { EVERYDAY_WORDS } from './everyday-words.js';
import { lemmasOf } from './inflection.js';
import { IRREGULAR_VERBS } from '../../graph/irregular-verbs.js';
import { isInDictionary, kinship, verbShare } from './kinship.js';
import { findLemma, senseOf, type SenseId } from './wordnet.js';

const EVERYDAY = groupBy(
  EVERYDAY_WORDS.flatMap((group, number) => group.map((word) => ({ word, number }))),
  ({ word }) => word,
);

export const basesOf = (word: string): string[] => [
  word,
  ...(['noun', 'verb'] as const).flatMap((part) => lemmasOf(word, part).map(({ base }) => base)),
];

/** Also of a word that the dictionary lacks. */
export const singularsOf = (word: string): string[] =>
  [...lemmasOf(word, 'noun').map(({ base }) => base), word.replace(/(?<=\w\w[^s])s$/, '')].filter(
    (base) => base !== word,
  );

const groupsOf = (word: string): number[] =>
  basesOf(word).flatMap((base) => EVERYDAY.get(base)?.map(({ number }) => number) ?? []);

/** A verb's past form, and those of the verbs that stand for it: "rejected" and "denied" for "reject". */
export function participlesOf(word: string): string[] {
  const bases = lemmasOf(word, 'verb').map(({ base }) => base);
  const alike = bases.flatMap((base) => EVERYDAY.get(base)?.flatMap(({ number }) => EVERYDAY_WORDS[number]) ?? []);
  return [...bases, ...alike]
    .flatMap((base) => [
      IRREGULAR_VERBS.get(base)?.participle ?? `${base.replace(/e$/, '').replace(/(?<![aeiou])y$/, 'i')}ed`,
      `${base}${base.at(-1)}ed`,
    ])
    .filter((form) => form !== word);
}

/** As "dept" is for "department". */
const isShortFor = (short: string, word: string): boolean =>
  (/^(?:prep|spec|temp|info|admin|rep|max|min)$/.test(short) && word.startsWith(short)) ||
  (/^[a-z]{3,5}$/.test(short) && !isInDictionary(short) && new RegExp(`^${[...short].join('.*')}`).test(word));

const likenesses = new LRUCache<string, number>({
  max: 200_000,
  memoMethod(pair) {
    const [a, b] = pair.split(' ');
    const { same, derived, synonym, opposite } = kinship(a, b);
    if (same || singularsOf(a).includes(b) || singularsOf(b).includes(a)) return 1;
    if (groupsOf(a).some((group) => groupsOf(b).includes(group))) return 0.8;
    if (opposite > synonym) return 0;
    // "Erupted" is as near to "eruption" as can be, though that is seldom its first sense.
    if (derived > 0.25 && a.slice(0, 5) === b.slice(0, 5) && (verbShare(a) ?? 0) > 0.7 !== (verbShare(b) ?? 0) > 0.7)
      return 0.9;
    return Math.max(0.9 * derived, 0.75 * synonym, isShortFor(b, a) || isShortFor(a, b) ? 0.7 : 0);
  },
});

/** From 0 to 1: how surely one word stands for another. */
export const likeness = (a: string, b: string): number => likenesses.memo(`${a} ${b}`);

/** Above this, a word is taken to be understood. */
export const ALIKE = 0.5;

const PEOPLE = 18;

const ancestors = new LRUCache<string, Set<SenseId>>({
  max: 20_000,
  memoMethod(noun) {
    const senses = new Set(lemmasOf(noun, 'noun').at(-1)?.senses.slice(0, 1));
    for (const sense of senses)
      for (const { symbol, target } of senseOf(sense).pointers) if (symbol.startsWith('@')) senses.add(target);
    return senses;
  },
});

/** Tells the nouns that in their usual sense are kinds of a wider one, as a nurse is of "people" and an artwork of "works". */
export function kindsOf(wider: string): (noun: string) => boolean {
  const lemmas = lemmasOf(wider, 'noun');
  const senses = lemmas.flatMap((lemma) => lemma.senses.slice(0, 2));
  const isCompound = (noun: string): boolean =>
    lemmas.some(
      ({ base }) =>
        base.length > 3 &&
        noun.endsWith(base) &&
        noun.length > base.length + 2 &&
        isInDictionary(noun.slice(0, -base.length)),
    );
  // A climber is first of all a plant.
  if (lemmas.some(({ base }) => base === 'person'))
    return (noun) =>
      lemmasOf(noun, 'noun').some((lemma) =>
        lemma.senses
          .slice(0, /(?:er|or|ist)s?$/.test(noun) ? 3 : 1)
          .some((id) => senseOf(id).category === PEOPLE && senseOf(id).words.includes(lemma.base)),
      );
  return (noun) => senses.some((sense) => ancestors.memo(noun).has(sense)) || isCompound(noun);
}

/** The places that an adjective or a people's name belongs to: "Norway" for "Norwegian". */
export const placesOf = (word: string): string[] =>
  [word, ...singularsOf(word)]
    .flatMap((form) => lemmasOf(form, 'adj').flatMap(({ senses }) => senses.slice(0, 3)))
    .flatMap((sense) => senseOf(sense).pointers.filter(({ symbol }) => symbol === '\\'))
    .map(({ target }) => senseOf(target))
    .filter(({ category }) => category === 15 || category === 17)
    .flatMap(({ words }) => words.map((name) => name.replaceAll('_', ' ')));

/** What else the dictionary calls a well-known place: "USA" and "America" for `united_states`. */
export const otherNamesOf = (name: string): string[] =>
  (findLemma(name, 'noun')?.senses.slice(0, 1).map(senseOf) ?? [])
    .filter(({ category, words }) => category === 15 && /^[A-Z]/.test(words[0]))
    .flatMap(({ words }) => words.map((other) => other.replaceAll('_', ' ')));
