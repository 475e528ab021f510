import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { writeXlsx } from 'hucre/xlsx';
import { pdfOf } from '../../bench/formats/pdf.js';
import { readSource } from '../../src/formats/read-source.js';

const fixture = (name) => readFileSync(`test/fixtures/documents/${name}`);
const read = (name, content = fixture(name)) => readSource({ name, bytes: Buffer.from(content) });

async function sentences(name, content?) {
  const { passages, text } = await read(name, content);
  const all = passages.flatMap(({ headings, sentences }) =>
    sentences.map((quote) => ({ ...quote, under: headings.join(' > ') })),
  );
  for (const quote of all) expect(text.slice(quote.start, quote.end)).toBe(quote.text);
  return all;
}
const texts = async (name, content?) => (await sentences(name, content)).map(({ text }) => text);

it.each(['report.pdf', 'report.docx', 'report.html'])(
  "reads LibreOffice's %s in order, under its headings, without its header",
  async (name) => {
    const body = (await sentences(name)).filter(({ text }) => !text.includes('The register'));
    const under = (heading) =>
      body.filter((one) => one.under === `The year at Orvane${heading}`).map(({ text }) => text);
    expect(under('')).toEqual([
      'Mira Halvorsen founded Orvane Robotics in 2011.',
      'The firm builds machines that inspect the hulls of ships.',
    ]);
    expect(under(' > Plants').slice(2, 5)).toEqual([
      'The plant in Porto came with the purchase of Telmar Sensors.',
      'It makes cameras and sonar heads, and ships them north by rail twice in every week of the year.',
      'A third plant is planned for Gdańsk.',
    ]);
    expect(under(' > Suppliers')).toEqual([
      'Supplier: Kestrel Marine; Goods: cables; Since: 2015',
      'Supplier: Halden Foods; Goods: meals for the canteens of both plants; Since: 2019',
      'Supplier: Verdi Mills; Goods: steel; Since: 2021',
    ]);
    expect(under(' > People').slice(-2)).toEqual(['Ann Lee runs sales.', 'Bo Dahl runs service.']);
    expect(body).toHaveLength(17);
  },
);

it("gives a PDF's quotes their pages", async () => {
  const pages = (await sentences('report.pdf')).map(({ page }) => page);
  expect([pages[0], pages.at(-1)]).toEqual([1, 2]);
});

it("reads LibreOffice's slides with their titles, notes and numbers, and names a hidden one", async () => {
  expect((await sentences('deck.pptx')).map(({ page, under, text }) => [page, under, text])).toEqual([
    [1, '', 'Orvane Robotics bought Telmar Sensors'],
    [2, 'People', 'Ann Lee runs sales.'],
    [2, 'People', 'Bo Dahl runs service.'],
    [2, 'People', 'Ann Lee lives in Leeds.'],
    [4, 'Suppliers', 'Supplier: Kestrel Marine; Goods: cables; Since: 2015'],
  ]);
  expect((await read('deck.pptx')).problems).toEqual([
    { code: 'LEFT_OUT', message: 'Slide 3 is hidden, and was left out.' },
  ]);
});

const LEFT = [
  'Ann Lee runs the old mill by the',
  'river and sells all of its flour to',
  'the bakers of the nearest town.',
];
const RIGHT = ['Bo Dahl owns the depot on the', 'hill and keeps its sacks under a', 'roof that was made of red tiles.'];
const column = (x, lines, top = 200) => lines.map((text, at) => [x, top + 12 * at, text]);

it.each([
  ['one after the other', [...column(70, LEFT), ...column(320, RIGHT)]],
  ['line by line', [...column(70, LEFT), ...column(320, RIGHT)].sort((a, b) => a[1] - b[1])],
  ['right first, on other baselines', [...column(320, RIGHT, 206), ...column(70, LEFT)]],
])('reads columns that are drawn %s', async (_name, lines) => {
  expect(await texts('a.pdf', pdfOf([lines]))).toEqual([LEFT.join(' '), RIGHT.join(' ')]);
});

it('joins a sentence and a word across pages, keeps lines that only look alike, and names a page with no text', async () => {
  const page = (number, ...lines) => [
    [70, 40, 'Mill news'],
    [70, 90, `Mill ${number} supplies Depot ${number}.`],
    ...column(70, lines),
    [290, 810, `Page ${number} of 4`],
  ];
  const bytes = pdfOf([
    page(1, 'Ann Lee runs the ware-'),
    [
      [70, 40, 'Mill news'],
      [70, 200, 'house in Leeds.'],
    ],
    [],
    page(4),
  ]);
  expect((await sentences('a.pdf', bytes)).map(({ page, text }) => [page, text])).toEqual([
    [1, 'Mill 1 supplies Depot 1.'],
    [1, 'Ann Lee runs the warehouse in Leeds.'],
    [4, 'Mill 4 supplies Depot 4.'],
  ]);
  expect((await read('a.pdf', bytes)).problems).toMatchObject([
    { code: 'NO_TEXT_LAYER', message: expect.stringMatching(/^Page 3 /) },
  ]);
});

it("carries a table's header to its next page", async () => {
  const table = (...rows) =>
    rows.flatMap((cells, row) => cells.map((cell, at) => [70 + 120 * at, 200 + 18 * row, cell]));
  const pages = [
    table(['Name', 'City', 'Born'], ['Ann', 'Rome', '1980']),
    table(['Bo', 'Oslo', '1975'], ['Cy', 'Bonn', '1990']),
  ];
  expect((await texts('a.pdf', pdfOf(pages))).slice(1)).toEqual([
    'Name: Bo; City: Oslo; Born: 1975',
    'Name: Cy; City: Bonn; Born: 1990',
  ]);
});

it.each([
  [
    'scripts, menus and struck-out text',
    '<nav>Home</nav><script>x()</script><p>Ann <del>owns</del> runs it.<p hidden>No.',
    ['Ann runs it.'],
  ],
  [
    'footnote marks, but not powers',
    '<p>It has 40<sup>[3]</sup> halls of 90 m<sup>2</sup> since the 4<sup>th</sup>.',
    ['It has 40 halls of 90 m² since the 4th.'],
  ],
  [
    'spanning cells',
    '<table><tr><th rowspan=2>Mill<th colspan=2>Tons<tr><th>2019<th>2020<tr><td rowspan=2>A<td>5<td>6<tr><td>7<td></table>',
    ['Mill: A; Tons 2019: 5; Tons 2020: 6', 'Mill: A; Tons 2019: 7'],
  ],
  [
    'a form',
    '<table><tr><td>Seller<td>Orvane<tr><td>Buyer<td>Telmar</table><dl><dt>Price<dd>€5</dl>',
    ['Seller: Orvane', 'Buyer: Telmar', 'Price: €5'],
  ],
  [
    'an infobox',
    '<table><tr><th colspan=2>Orvane<tr><th>Seat<td>Bergen<tr><th>Founded<td>2011</table>',
    ['Orvane', 'Seat: Bergen', 'Founded: 2011'],
  ],
  [
    'a table for layout',
    '<table><tr><td><h1>Mills</h1>Ann runs one.<td>Bo too.<tr><td><td></table>',
    ['Ann runs one.', 'Bo too.'],
  ],
])('reads HTML with %s', async (_name, html, expected) => {
  expect(await texts('a.html', html)).toEqual(expected);
});

it("keeps a Markdown table's rows with its header", async () => {
  expect(await texts('a.md', '# Staff\n\n| Name | Role |\n|-|-|\n| **Ann** | Buyer. Since May |\n\nBo left.')).toEqual([
    'Name: Ann; Role: Buyer. Since May',
    'Bo left.',
  ]);
});

const zeros = new Uint8Array(60e6);

it.each([
  ['scanned.pdf', undefined, /no text layer/],
  ['encrypted.pdf', undefined, /encrypted/],
  [
    'a.xlsx',
    await writeXlsx({ sheets: [{ name: 'A', rows: [['a']] }], encryption: { password: 'secret' } }),
    /encrypted/,
  ],
  ['a.pdf', fixture('report.pdf').subarray(0, 9000), /damaged/],
  ['a.docx', fixture('report.docx').subarray(0, 4000), /damaged/],
  ['a.pptx', zipSync({ 'ppt/x.xml': new Uint8Array(1) }), /damaged/],
  ['a.pdf', fixture('report.docx'), /that of a .docx file/],
  ['a.csv', fixture('staff.xlsx'), /that of a .xlsx file/],
  ['a.txt', pdfOf([[]]), /that of a .pdf file/],
  ['a.docx', 'Ann runs it.', /not that of a .docx file/],
  ['a.docx', zipSync({ 'word/document.xml': zeros }), /expands to more than 50 MB/],
  ['a.nt.gz', gzipSync(zeros), /expands to more than 50 MB/],
  ['a.html', '<div>'.repeat(5000), /nested more than 1000 deep/],
])('refuses %s with its cause, case %#', async (name, content, message) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: 'UNREADABLE_SOURCE',
    message: expect.stringMatching(message),
  });
});
