import fc from 'fast-check';
import { readMarkdown } from '../../src/formats/documents/markdown.js';
import { readPlainText } from '../../src/formats/documents/plain-text.js';

const passages = (name, text) => (name.endsWith('.md') ? readMarkdown : readPlainText)(text).passages;
const paragraph = (name) => `${name} runs the old mill by the river and sells its flour in town. `.repeat(4).trim();

it('keeps Markdown under its headings, and leaves out code and front matter', () => {
  const text =
    '---\ntitle: x\n---\n# Mills\n\n## *Owners* 😀\n\nThese own one:\n\n- Ann\n- Bo\n\n```\ncode\n```\n\n# Depots\n\nCy runs one.';
  const found = passages('a.md', text);
  expect(found.map(({ headings, text }) => [headings, text])).toEqual([
    [['Mills', 'Owners 😀'], 'These own one:\nAnn\nBo'],
    [['Depots'], 'Cy runs one.'],
  ]);
  for (const { start, end, text: sentence } of found.flatMap(({ sentences }) => sentences))
    expect(text.slice(start, end)).toBe(sentence);
});

it('joins wrapped lines, and keeps a title with its paragraph', () => {
  const [{ sentences }] = passages(
    'a.txt',
    'Mills\r\nAnn runs the old mill by the river and sells its flour in\r\nBergen. Bo helps.',
  );
  expect(sentences.map(({ text }) => text)).toEqual([
    'Mills',
    'Ann runs the old mill by the river and sells its flour in\r\nBergen.',
    'Bo helps.',
  ]);
});

it('changes at most three passages of a long document when a paragraph is inserted', () => {
  const sentence = fc
    .tuple(fc.constantFrom('Ann', 'She', 'The mill', 'Orvane'), fc.nat(99_999))
    .map(([who, count]) => `${who} sold ${count} sacks.`);
  const block = fc.array(sentence, { minLength: 1, maxLength: 30 }).map((some) => some.join(' '));
  const keys = (blocks) =>
    passages('a.txt', [paragraph('Bo'), ...blocks].join('\n\n')).map(({ context, text }) => `${context} ${text}`);
  fc.assert(
    fc.property(fc.array(block, { minLength: 40, maxLength: 60 }), block, fc.nat(40), (blocks, inserted, at) => {
      const before = new Set(keys(blocks));
      expect(keys(blocks.toSpliced(at, 0, inserted)).filter((key) => !before.has(key)).length).toBeLessThanOrEqual(3);
    }),
    { seed: 1, numRuns: 100 },
  );
});

it('cuts text that has no sentence ends, and loses none', () => {
  const text = `${'word '.repeat(2000)}${'x'.repeat(4000)}`;
  const found = passages('a.txt', text).map((passage) => passage.text);
  expect(Math.max(...found.map(({ length }) => length))).toBeLessThanOrEqual(1501);
  expect(found.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});
