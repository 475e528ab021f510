import { Verb } from './english.js';
import type { Phrases, PredicateName } from './entry.js';
import { isValue, type Kind } from './lexicon.js';
import type { Random } from './random.js';

/** The names that people give such a predicate, in either direction. */
export function predicateNames(phrases: Phrases, object: Kind, random: Random): PredicateName[] {
  const usable = (group: string[]): string[] => group.filter((phrase) => !phrase.startsWith('~'));
  const ofNoun = (noun: string): string => (random.chance(0.8) ? noun : `has ${noun}`);
  const ofInverse = (noun: string): string => (random.chance(0.8) ? `${noun} of` : `is ${noun} of`);
  const ofVerb = (verb: Verb): string =>
    verb.isCopular && random.chance(0.8) ? verb.reduced : verb.finite({ past: random.chance(0.45), plural: false });
  const verbs = (group: string[]): Verb[] => usable(group).map((phrase) => new Verb(phrase));
  const passives = (group: string[]): Verb[] => verbs(group).flatMap((verb) => verb.passive ?? []);
  const forward = [
    ...phrases.t,
    ...usable(phrases.n).map(ofNoun),
    ...usable(phrases.r).map(ofInverse),
    ...[...verbs(phrases.v), ...passives(phrases.b)].map(
      (verb) => ofVerb(verb) + (random.chance(0.07) ? ` ${object.nouns[0]}` : ''),
    ),
  ];
  const backward = [
    ...usable(phrases.n)
      .map(ofInverse)
      .filter(() => random.chance(0.5)),
    ...usable(phrases.r).map(ofNoun),
    ...[...verbs(phrases.b), ...passives(phrases.v)].map(ofVerb),
  ];
  return [
    ...forward.map((label) => ({ label, reversed: false })),
    ...(isValue(object) ? [] : backward).map((label) => ({ label, reversed: true })),
  ];
}
