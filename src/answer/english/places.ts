import { findLemma, senseOf, type Sense } from './wordnet.js';

const LOCATIONS = 15;

const isPlaceName = ({ category, words: [name] }: Sense): boolean => category === LOCATIONS && /^[A-Z]/.test(name);

const placesCalled = (words: string[]): Sense[] =>
  findLemma(words.join('_'), 'noun')?.senses.map(senseOf).filter(isPlaceName) ?? [];

export const isWellKnownPlace = (words: string[]): boolean => placesCalled(words).length > 0;

const isKindOf = (sense: Sense, kind: string): boolean =>
  // "Country" is also the second name of "area", which every capital descends from.
  sense.words[0] === kind ||
  sense.pointers.some(({ symbol, target }) => symbol.startsWith('@') && isKindOf(senseOf(target), kind));

/** A name that the dictionary knows as a city and as no country, or the other way round. The encoder mixes them up. */
export function isOnly(kind: 'city' | 'country', words: string[]): boolean {
  const [isCity, isCountry] = ['city', 'country'].map((one) =>
    placesCalled(words).some((place) => isKindOf(place, one)),
  );
  return kind === 'city' ? isCity && !isCountry : isCountry && !isCity;
}
