import { LRUCache } from 'lru-cache';
import { groupBy } from '../../runtime/collections.js';
import { IRREGULAR_VERBS } from './irregular-verbs.js';
import { findLemma, senseOf, type PartOfSpeech, type SenseId } from './wordnet.js';

/** Senses, each weighed by how likely the word means it. */
type Senses = Map<SenseId, number>;

interface Profile {
  /** The word, and the base forms that it may be an inflection of. */
  bases: Set<string>;
  /** The share of its use that is as a verb, or undefined for a word that the dictionary lacks. */
  verbShare?: number;
  own: Senses;
  derived: Senses;
  opposite: Senses;
  broader: Senses;
}

const SENSES_PER_LEMMA = 6;

const ENDINGS: Record<PartOfSpeech, [RegExp, string][]> = {
  noun: [
    [/(?<!s)s$/, ''],
    [/(?<=[sxzho])es$/, ''],
    [/ies$/, 'y'],
    [/men$/, 'man'],
    [/^children$/, 'child'],
    [/^people$/, 'person'],
    [/ves$/, 'fe'],
  ],
  verb: [
    [/(?<!s)s$/, ''],
    [/(?<=[sxzho])es$/, ''],
    [/ie[sd]$/, 'y'],
    [/(?<=..)(?:ed|ing)$/, 'e'],
    [/(?<=...)(?:ed|ing)$/, ''],
    [/(.)\1(?:ed|ing)$/, '$1'],
  ],
};

const IRREGULAR = groupBy(
  [...IRREGULAR_VERBS].flatMap(([base, { past, participle }]) => [past, participle].map((form) => ({ base, form }))),
  ({ form }) => form,
);

const profiles = new LRUCache<string, Profile>({ max: 20_000, memoMethod: profileOf });

function profileOf(word: string): Profile {
  const profile: Profile = {
    bases: new Set([word]),
    own: new Map(),
    derived: new Map(),
    opposite: new Map(),
    broader: new Map(),
  };
  const pointed: Record<string, Senses | undefined> = {
    '+': profile.derived,
    '!': profile.opposite,
    '@': profile.broader,
  };
  const raise = (senses: Senses | undefined, id: SenseId, weight: number): unknown =>
    senses?.set(id, Math.max(weight, senses.get(id) ?? 0));
  const uses = { noun: 0, verb: 0 };
  for (const part of ['noun', 'verb'] as const) {
    const irregular = part === 'verb' ? (IRREGULAR.get(word) ?? []).map(({ base }) => base) : [];
    for (const base of new Set([
      word,
      ...irregular,
      ...ENDINGS[part].map(([ending, plain]) => word.replace(ending, plain)),
    ])) {
      const lemma = findLemma(base, part);
      if (!lemma) continue;
      profile.bases.add(base);
      uses[part] += 1 + 2 * lemma.attested;
      lemma.senses.slice(0, SENSES_PER_LEMMA).forEach((id, rank) => {
        const { words, pointers } = senseOf(id);
        raise(profile.own, id, 1 / Math.sqrt(rank + 1));
        for (const { symbol, target, from } of pointers) {
          if (symbol !== '+' || words[from - 1] === base) raise(pointed[symbol], target, 1 / Math.sqrt(rank + 1));
        }
      });
    }
  }
  // "Death" is opposed to "born" because it is opposed to "birth".
  for (const [id, weight] of [...profile.opposite]) {
    for (const { symbol, target } of senseOf(id).pointers)
      if (symbol === '+') raise(profile.opposite, target, weight * 0.7);
  }
  return { ...profile, verbShare: uses.noun + uses.verb > 0 ? uses.verb / (uses.noun + uses.verb) : undefined };
}

function overlap(a: Senses, b: Senses): number {
  let best = 0;
  for (const [id, weight] of a) best = Math.max(best, weight * (b.get(id) ?? 0));
  return best;
}

const isDoerOf = (noun: Profile, verb: Profile): boolean =>
  [...verb.bases].some(
    (base) => base.length > 3 && ['er', 'or'].some((ending) => noun.bases.has(base.replace(/e$/, '') + ending)),
  );

export const verbShare = (word: string): number | undefined => profiles.memo(word).verbShare;

export type Kinship = {
  /** Two forms of one word. */
  same: number;
  /** One is made from the other, as "keeper" is from "keep". */
  derived: number;
  synonym: number;
  opposite: number;
  /** The first is a kind of the second, as "wife" is of "spouse". */
  narrower: number;
  broader: number;
};

export const KINSHIPS = 6;

/**
 * How two words are related in the dictionary, each way from 0 to 1. An encoder puts "opened" as near to
 * "closed" as to "launched", and only a dictionary tells them apart for words that training never saw.
 */
export function kinship(first: string, second: string): Kinship {
  const [a, b] = [profiles.memo(first), profiles.memo(second)];
  if ([...a.bases].some((base) => b.bases.has(base)))
    return { same: 1, derived: 0, synonym: 0, opposite: 0, narrower: 0, broader: 0 };
  const mutual = (relation: 'derived' | 'opposite'): number =>
    Math.max(overlap(a[relation], b.own), overlap(a.own, b[relation]));
  return {
    same: 0,
    derived: isDoerOf(a, b) || isDoerOf(b, a) ? 1 : mutual('derived'),
    synonym: overlap(a.own, b.own),
    opposite: mutual('opposite'),
    narrower: overlap(a.broader, b.own),
    broader: overlap(a.own, b.broader),
  };
}
