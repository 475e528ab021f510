import { kinship } from '../../src/answer/english/kinship.js';
import { findLemma } from '../../src/answer/english/wordnet.js';

it.each([
  ['wrote', 'written', 'same'],
  ['subsidiaries', 'subsidiary', 'same'],
  ['keeper', 'kept', 'derived'],
  ['bought', 'purchased', 'synonym'],
  ['close', 'opened', 'opposite'],
  ['born', 'death', 'opposite'],
  ['wife', 'spouse', 'narrower'],
  ['spouse', 'wife', 'broader'],
])('relates %s to %s as %s', (first, second, relation) => {
  expect(kinship(first, second)[relation]).toBeGreaterThan(0.4);
});

it('relates nothing to a word that it lacks', () => {
  expect(Object.values(kinship('zzyzx', '青'))).toEqual(Array(8).fill(0));
});

it('searches the index from its first word to its last', () => {
  expect(["'hood", 'zyrian', '', '!', 'zzz'].map((word) => findLemma(word, 'noun') !== undefined)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
