import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { writeXlsx } from 'hucre/xlsx';
import { packagePath } from '../../src/runtime/package-path.js';
import { pdfOf, type Drawn } from './pdf.js';

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const joined = (count: number, make: (at: number) => string): string => times(count, make).join('\n');

const sentence = (at: number): string =>
  `Mill ${at} sent ${(at * 37) % 991} sacks of flour to Depot ${at % 313} in the spring.`;
const paragraph = (at: number): string => times(4, (one) => sentence(4 * at + one)).join(' ');
const triple = (at: number): string[] => [`Mill ${at >> 2}`, `relation ${at % 17}`, `Depot ${(at * 7919) % 100_003}`];
const record = (at: number): object =>
  Object.fromEntries(['subject', 'predicate', 'object'].map((key, place) => [key, triple(at)[place]]));
const iris = (at: number): string[] => triple(at).map((label) => `http://example.com/${label.replace(' ', '')}`);
const thing = (at: number): (string | number)[] => [
  `Mill ${at}`,
  `Town ${at % 313}`,
  1900 + (at % 120),
  at / 8,
  `Owner ${at % 991}`,
];
const THING = ['name', 'town', 'opened', 'tons', 'owner'];

export const nTriples = (count: number): string => joined(count, (at) => `<${iris(at).join('> <')}> .`);

/** A fixture of LibreOffice's with some of its parts rewritten. */
function office(fixture: string, rewrite: (parts: Record<string, string>) => Record<string, string>): Uint8Array {
  const parts = unzipSync(readFileSync(packagePath(`test/fixtures/documents/${fixture}`)));
  const changed = rewrite(Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, strFromU8(bytes)])));
  return zipSync({
    ...parts,
    ...Object.fromEntries(Object.entries(changed).map(([name, text]) => [name, strToU8(text)])),
  });
}

const page = (at: number): Drawn[] => [
  [70, 40, 'Mill news'],
  ...times(100, (line): Drawn => [
    line < 50 ? 20 : 310,
    130 + 12 * (line % 50),
    sentence(100 * at + line).slice(0, 56),
  ]),
  [290, 810, String(at + 1)],
];

/** For each format, a file whose size grows with `n`. At 1 it is between 0.1 and 3 MB. */
export const SAMPLES: Record<string, (n: number) => string | Uint8Array | Promise<Uint8Array>> = {
  'a.pdf': (n) => pdfOf(times(30 * n, page)),
  'a.docx': (n) =>
    office('report.docx', (parts) => ({
      'word/document.xml': parts['word/document.xml'].replace(
        '<w:body>',
        `<w:body>${joined(1000 * n, (at) => `<w:p><w:pPr><w:pStyle w:val="Body"/></w:pPr><w:r><w:t>${paragraph(at)}</w:t></w:r></w:p>`)}`,
      ),
    })),
  'a.pptx': (n) =>
    office('deck.pptx', (parts) => ({
      ...Object.fromEntries(
        times(100 * n, (at) => [
          `ppt/slides/s${at}.xml`,
          parts['ppt/slides/slide2.xml'].replace('Ann Lee runs sales.', paragraph(at)),
        ]),
      ),
      'ppt/presentation.xml': parts['ppt/presentation.xml'].replace(
        '<p:sldIdLst>',
        `<p:sldIdLst>${joined(100 * n, (at) => `<p:sldId r:id="s${at}"/>`)}`,
      ),
      'ppt/_rels/presentation.xml.rels': parts['ppt/_rels/presentation.xml.rels'].replace(
        '</Rel',
        `${joined(100 * n, (at) => `<Relationship Id="s${at}" Target="slides/s${at}.xml"/>`)}</Rel`,
      ),
    })),
  'a.html': (n) =>
    joined(
      2000 * n,
      (at) =>
        `${at % 10 ? '' : `<h2>Part ${at}</h2>`}<div class="text"><p>${paragraph(at).replace(/Depot \d+/g, '<a href="/depots">$&</a>')}</p></div>`,
    ),
  'a.md': (n) => joined(1000 * n, (at) => `${at % 10 ? '' : `## Part ${at}\n\n`}${paragraph(at)}\n`),
  'a.txt': (n) => joined(2000 * n, (at) => `${paragraph(at)}\n`),
  'triples.csv': (n) => `subject,predicate,object\n${joined(20_000 * n, (at) => triple(at).join(','))}`,
  'things.csv': (n) => `${THING.join(',')}\n${joined(10_000 * n, (at) => thing(at).join(','))}`,
  'things.xlsx': (n) => writeXlsx({ sheets: [{ name: 'Mills', rows: [THING, ...times(5000 * n, thing)] }] }),
  'a.json': (n) => JSON.stringify(times(20_000 * n, record), null, 1),
  'a.jsonl': (n) => joined(20_000 * n, (at) => JSON.stringify(record(at))),
  'a.nt': (n) => nTriples(20_000 * n),
  'a.ttl': (n) =>
    `@prefix : <http://example.com/> .\n${nTriples(20_000 * n).replace(/<http:..example.com.(\w+)>/g, ':$1')}`,
  'a.rdf': (n) =>
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://example.com/">${joined(10_000 * n, (at) => `<rdf:Description rdf:about="${iris(at)[0]}"><p${at % 17} rdf:resource="${iris(at)[2]}"/></rdf:Description>`)}</rdf:RDF>`,
  'a.jsonld': (n) =>
    JSON.stringify(times(10_000 * n, (at) => ({ '@id': iris(at)[0], [iris(at)[1]]: { '@id': iris(at)[2] } }))),
};
