import { foldedWords, isFunctionWord } from '../../graph/words.js';
import { unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { placesOf } from '../english/likeness.js';
import { isWellKnownPlace } from '../english/places.js';
import type { Mention } from './mentions.js';
import { JOINERS, type Prose } from './prose.js';

/** The same, or so but for a letter or two in the middle. */
function isNearlySpelled(word: string, other: string): boolean {
  let [head, tail] = [0, 0];
  while (head < word.length && word[head] === other[head]) head++;
  while (head + tail < Math.min(word.length, other.length) && word.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const longest = Math.max(word.length, other.length);
  return (
    word === other || (!/\d/.test(word) && head > 0 && longest - head - tail <= (longest > 7 ? 2 : Number(longest > 4)))
  );
}

/** The names and codes that the graph lacks. `covered` are the words of those that it has, and `near` the nodes looked for. */
export function strangersIn(prose: Prose, covered: Set<number>, near: number[]): Mention[] {
  const { words, snapshot } = prose;
  const known = unique(near.flatMap((node) => foldedWords(snapshot.nodes[node].label)));
  const isKnown = (word: string): boolean => known.includes(word);
  const isMisspelled = (word: string): boolean => known.some((other) => isNearlySpelled(word, other));
  const isOdd = (at: number): boolean =>
    at in words && !covered.has(at) && (prose.isProper(at) || /\d/.test(words[at].text));
  const found: Mention[] = [];
  for (let from = 0; from < words.length; from++) {
    if (!isOdd(from)) continue;
    let to = from + 1;
    const isNext = (at: number): boolean =>
      /^[ .&-]*$/.test(prose.gapBefore(at)) && !/\w{3}\./.test(prose.text.slice(words[at - 1].start, words[at].start));
    while (isNext(to) && (isOdd(to) || (JOINERS.test(words[to].text) && isOdd(to + 1)))) to++;
    const own = words.slice(from, to).map(({ text }) => text);
    const isPlace = isWellKnownPlace(own) || placesOf(own.join('_')).length > 0;
    const isPlain = !isPlace && own.every((word) => isEnglishWord(word) || prose.isTerm(word));
    const isBeside = own.length === 1 && ((covered.has(from - 1) && isNext(from)) || (covered.has(to) && isNext(to)));
    const isSoft =
      isPlain && (isBeside || own.some((word) => prose.isTerm(word)) || /^\s*[:|]/.test(prose.gapBefore(to)));
    // "Hanson" is not Hansen, nor surely anybody else.
    const isDoubtful =
      !isPlace &&
      !isPlain &&
      !own.every((word) => isFunctionWord(word) || isKnown(word)) &&
      own.every((word) => isFunctionWord(word) || isMisspelled(word));
    found.push({ ...prose.rangeOf({ from, to }), nodes: [], isSoft: isSoft || isDoubtful, isDoubtful });
    from = to - 1;
  }
  return found;
}
