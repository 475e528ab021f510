import { once } from 'node:events';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { parseDocument } from 'htmlparser2';
import { readXlsx } from 'hucre/xlsx';
import jsonld from 'jsonld';
import { parseTree } from 'jsonc-parser';
import mammoth from 'mammoth';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { Parser } from 'n3';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { readSource } from '../../src/formats/read-source.js';
import { extensionOf } from '../../src/runtime/text-file.js';
import { median } from '../statistics.js';
import { SAMPLES } from './samples.js';

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The library call that a reader stands on, and nothing else. */
const BARE: Record<string, (bytes: Buffer) => unknown> = {
  async pdf(bytes) {
    const document = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
    for (let page = 1; page <= document.numPages; page++) await (await document.getPage(page)).getTextContent();
    await document.destroy();
  },
  docx: (buffer) => mammoth.convertToHtml({ buffer }),
  pptx: (bytes) =>
    Object.values(unzipSync(bytes)).map((part) => parseDocument(Buffer.from(part).toString(), { xmlMode: true })),
  html: (bytes) => parseDocument(bytes.toString()),
  md: (bytes) => fromMarkdown(bytes.toString()),
  txt: (bytes) =>
    bytes
      .toString()
      .split('\n\n')
      .map((paragraph) => [...segmenter.segment(paragraph)]),
  csv: (bytes) => parse(bytes),
  xlsx: (bytes) => readXlsx(bytes),
  json: (bytes) => parseTree(bytes.toString()),
  jsonl: (bytes) =>
    bytes
      .toString()
      .split('\n')
      .map((line) => parseTree(line)),
  nt: (bytes) => new Parser({ format: 'N-Triples' }).parse(bytes.toString()),
  ttl: (bytes) => new Parser({ format: 'Turtle' }).parse(bytes.toString()),
  rdf(bytes) {
    const [parser, quads] = [new RdfXmlParser(), [] as unknown[]];
    parser.on('data', (quad) => quads.push(quad)).end(bytes.toString());
    return once(parser, 'end');
  },
  jsonld: (bytes) => jsonld.toRDF(JSON.parse(bytes.toString())),
};

const ROUNDS = 5;

/** The median milliseconds of each, taken in turns. */
async function timed(...works: (() => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, work] of works.entries()) {
      const start = performance.now();
      await work();
      times[at].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** Each reader beside its bare library, on a generated file and on one ten times as large. */
export async function readers(): Promise<void> {
  const table: Record<string, object> = {};
  const ratio = (a: number, b: number): number => Number((a / b).toFixed(1));
  for (const [name, make] of Object.entries(SAMPLES).filter(([one]) => one.includes(process.env.ONLY ?? ''))) {
    const [small, large] = [Buffer.from(await make(2)), Buffer.from(await make(20))];
    const both = (bytes: Buffer): Promise<number[]> =>
      timed(
        () => readSource({ name, bytes }),
        () => BARE[extensionOf(name)](bytes),
      );
    const [[ours, bare], [oursSmall, bareSmall]] = [await both(large), await both(small)];
    table[name] = {
      'large MB': ratio(large.length, 1e6),
      ms: Math.round(ours),
      'to bare, small': ratio(oursSmall, bareSmall),
      'to bare, large': ratio(ours, bare),
      'large to small': ratio(ours, oursSmall),
      "bare's large to small": ratio(bare, bareSmall),
    };
  }
  console.table(table);
}
