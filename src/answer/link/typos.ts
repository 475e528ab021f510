import { unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';

const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const LETTERS = [...KEYBOARD.join('')];
const SHORTEST = 4;
const LONG = 7;

const isVowel = (letter: string): boolean => 'aeiouy'.includes(letter);

function keysBeside(letter: string): string[] {
  const row = KEYBOARD.findIndex((keys) => keys.includes(letter));
  const column = KEYBOARD[row].indexOf(letter);
  const around = [
    [0, -1],
    [0, 1],
    [-1, 0],
    [-1, 1],
    [1, -1],
    [1, 0],
  ];
  return around.flatMap(([down, right]) => KEYBOARD[row + down]?.[column + right] ?? []);
}

/**
 * What a word may have been before one slip: two letters swapped, or one dropped, added or replaced. The changes that
 * tell real names apart are no slips: another first letter (Kerry, Terry), another vowel (Hansen, Hanson), another
 * ending (Daniel, Daniela), and in a short word any key but a neighbouring one (Maria, Marta). Numbers never slip.
 */
export function correctionsOf(word: string, isKnown: (word: string) => boolean): string[] {
  if (!/^[a-z]{4,30}$/.test(word)) return [];
  const corrections: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
    corrections.push(...LETTERS.map((dropped) => before + dropped + letter + after));
    if (after || letter === before.at(-1)) corrections.push(before + after);
    if (after) corrections.push(before + after[0] + letter + after.slice(1));
    const isSlip = (key: string): boolean =>
      !(isVowel(key) && isVowel(letter)) && (word.length >= LONG || keysBeside(letter).includes(key));
    // A word that is one letter off a plain English one ("resirvoir") is misspelled, whichever letter it is.
    const replaced = LETTERS.filter((key) => isKnown(before + key + after));
    corrections.push(
      ...replaced
        .filter((key) => isSlip(key) || isEnglishWord(before + key + after))
        .map((key) => before + key + after),
    );
  }
  return unique(corrections).filter((other) => other !== word && other.length >= SHORTEST && isKnown(other));
}
