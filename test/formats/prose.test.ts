import { readSource } from '../../src/formats/read-source.js';

const passages = (name, text) => readSource({ name, bytes: Buffer.from(text) }).content.passages;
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

it('leaves the other passages alone when a paragraph is inserted', () => {
  const texts = (...names) => passages('a.txt', names.map(paragraph).join('\n\n')).map(({ text }) => text);
  expect(texts('Ann', 'Bo', 'Cy')).toEqual(texts('Ann', 'Cy').toSpliced(1, 0, paragraph('Bo')));
});

it('cuts text that has no sentence ends, and loses none', () => {
  const text = `${'word '.repeat(2000)}${'x'.repeat(4000)}`;
  const found = passages('a.txt', text).map((passage) => passage.text);
  expect(Math.max(...found.map(({ length }) => length))).toBeLessThanOrEqual(1501);
  expect(found.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});
