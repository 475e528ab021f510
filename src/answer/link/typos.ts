import { unique } from '../../runtime/collections.js';

const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const LETTERS = [...KEYBOARD.join('')];
const SHORTEST = 4;

const isVowel = (letter: string): boolean => 'aeiouy'.includes(letter);

function keysBeside(letter: string): string[] {
  const row = KEYBOARD.findIndex((keys) => keys.includes(letter));
  const column = KEYBOARD[row].indexOf(letter);
  const around = [[0, -1], [0, 1], [-1, 0], [-1, 1], [1, -1], [1, 0]];
  return around.flatMap(([down, right]) => KEYBOARD[row + down]?.[column + right] ?? []);
}

/**
 * What a word may have been before one slip of a finger: two letters swapped, one dropped or added, or a key missed.
 * The changes that tell real names apart are no slips: another first letter (Kerry, Terry), another vowel (Hansen,
 * Hanson) and another ending (Daniel, Daniela). Nor is any change to a short word or a number.
 */
export function correctionsOf(word: string): string[] {
  if (!/^[a-z]{4,30}$/.test(word)) return [];
  const corrections: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
    corrections.push(...LETTERS.map((dropped) => before + dropped + letter + after));
    if (after || letter === before.at(-1)) corrections.push(before + after);
    if (after) corrections.push(before + after[0] + letter + after.slice(1));
    const missed = keysBeside(letter).filter((key) => !(isVowel(key) && isVowel(letter)));
    corrections.push(...missed.map((key) => before + key + after));
  }
  return unique(corrections).filter((other) => other !== word && other.length >= SHORTEST);
}
