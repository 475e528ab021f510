import { LRUCache } from 'lru-cache';
import { upsert } from '../../runtime/collections.js';
import { lemmasOf } from './inflection.js';
import { senseOf, type SenseId } from './wordnet.js';

/** Senses or words, each weighed by how likely it is meant. */
type Weighed = Map<string, number>;

interface Profile {
  /** The word, and the base forms that it may be an inflection of. */
  bases: Set<string>;
  /** The share of its use that is as a verb, or undefined for a word that the dictionary lacks. */
  verbShare?: number;
  own: Weighed;
  derived: Weighed;
  opposite: Weighed;
  broader: Weighed;
  /** The stems of the words in its definitions. */
  definition: Weighed;
  stems: Weighed;
}

const SENSES_PER_LEMMA = 6;

const stem = (word: string): string => word.replace(/(?<=...)(?:ing|e?[sd]|e)$/, '');

const profiles = new LRUCache<string, Profile>({ max: 20_000, memoMethod: profileOf });

function profileOf(word: string): Profile {
  const [own, derived, opposite, broader, definition] = Array.from({ length: 5 }, (): Weighed => new Map());
  const pointed: Record<string, Weighed | undefined> = { '+': derived, '=': derived, '!': opposite, '@': broader };
  const raise = (weighed: Weighed | undefined, key: string, weight: number): unknown =>
    weighed?.set(key, Math.max(weight, weighed.get(key) ?? 0));
  const bases = new Set([word]);
  const uses = { noun: 0, verb: 0, adj: 0 };
  for (const part of ['noun', 'verb', 'adj'] as const) {
    for (const { base, attested, senses } of lemmasOf(word, part)) {
      bases.add(base);
      uses[part] += 1 + 2 * attested;
      senses.slice(0, SENSES_PER_LEMMA).forEach((id, rank) => {
        const [sense, weight] = [senseOf(id), 1 / Math.sqrt(rank + 1)];
        raise(own, id, weight);
        for (const used of sense.definition.match(/[a-z]{3,}/g) ?? []) raise(definition, stem(used), weight);
        for (const { symbol, target, from } of sense.pointers) {
          if (symbol !== '+' || sense.words[from - 1] === base) raise(pointed[symbol], target, weight);
        }
      });
    }
  }
  // "Death" is opposed to "born" because it is opposed to "birth".
  for (const [id, weight] of [...opposite]) {
    for (const { symbol, target } of senseOf(id as SenseId).pointers)
      if (symbol === '+') raise(opposite, target, weight * 0.7);
  }
  const verbShare = own.size > 0 ? uses.verb / (uses.noun + uses.verb || 1) : undefined;
  const stems = new Map([...bases].map((base) => [stem(base), 1]));
  return { bases, verbShare, own, derived, opposite, broader, definition, stems };
}

function overlap(a: Weighed, b: Weighed): number {
  let best = 0;
  for (const [key, weight] of a) best = Math.max(best, weight * (b.get(key) ?? 0));
  return best;
}

const isDoerOf = (noun: Profile, verb: Profile): boolean =>
  [...verb.bases].some(
    (base) => base.length > 3 && ['er', 'or'].some((ending) => noun.bases.has(base.replace(/e$/, '') + ending)),
  );

export const verbShare = (word: string): number | undefined => profiles.memo(word).verbShare;

export const isInDictionary = (word: string): boolean => verbShare(word) !== undefined;

export const UNRELATED = {
  /** Two forms of one word. */
  same: 0,
  /** One is made from the other, as "keeper" is from "keep", or measures it, as "weight" does "heavy". */
  derived: 0,
  synonym: 0,
  opposite: 0,
  /** The first is a kind of the second, as "wife" is of "spouse". */
  narrower: 0,
  broader: 0,
  /** Both are kinds of one thing. */
  sister: 0,
  /** One is used to define the other. */
  defining: 0,
};

export type Kinship = Readonly<typeof UNRELATED>;

const kinships = new LRUCache<string, Map<string, Kinship>>({ max: 1000 });
const MAX_KIN = 2000;

/**
 * How two words are related in the dictionary, each way from 0 to 1. An encoder puts "opened" as near to
 * "closed" as to "launched", and only a dictionary tells them apart for words that training never saw.
 */
export const kinship = (first: string, second: string): Kinship => kinshipWith(first)(second);

/** For one word that is held against many. */
export function kinshipWith(first: string): (second: string) => Kinship {
  const known = upsert(kinships, first, () => new Map());
  if (known.size > MAX_KIN) known.clear();
  return (second) => upsert(known, second, () => kinshipOf([first, second]));
}

function kinshipOf(words: string[]): Kinship {
  const [a, b] = words.map((word) => profiles.memo(word));
  if ([...a.bases].some((base) => b.bases.has(base))) return { ...UNRELATED, same: 1 };
  const mutual = (relation: 'derived' | 'opposite'): number =>
    Math.max(overlap(a[relation], b.own), overlap(a.own, b[relation]));
  const found = {
    same: 0,
    derived: isDoerOf(a, b) || isDoerOf(b, a) ? 1 : Math.max(mutual('derived'), overlap(a.derived, b.derived) / 2),
    synonym: overlap(a.own, b.own),
    opposite: mutual('opposite'),
    narrower: overlap(a.broader, b.own),
    broader: overlap(a.own, b.broader),
    sister: overlap(a.broader, b.broader),
    defining: Math.max(overlap(a.stems, b.definition), overlap(b.stems, a.definition)),
  };
  return Object.values(found).some(Boolean) ? found : UNRELATED;
}
