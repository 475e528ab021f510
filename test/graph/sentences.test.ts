import fc from 'fast-check';
import { sentencesOf } from '../../src/graph/sentences.js';

const texts = (text) => sentencesOf(text).map((sentence) => sentence.text);

it('ends no sentence at an initial, a title or a line break', () => {
  expect(texts('Dr. J. R. Smith lives in\nSt. Ives. He sails.')).toEqual([
    'Dr. J. R. Smith lives in\nSt. Ives.',
    'He sails.',
  ]);
});

it('finds every sentence of a text longer than its window', () => {
  expect(texts('The pump feeds the tank. '.repeat(1000))).toEqual(Array(1000).fill('The pump feeds the tank.'));
});

it('loses no character, and gives offsets that slice', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', 'B', '. ', '\n', ' ', '😀', '。', '?') }), (text) => {
      for (const { start, end, text: sentence } of sentencesOf(text)) expect(text.slice(start, end)).toBe(sentence);
      expect(texts(text).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }),
    { seed: 1 },
  );
});
