// Writes the rows that the aligner and the checker learn from: export.ts WORK [--tuning]
// With --tuning, the dev properties are held out too, and show how a run transfers.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claimPieces, termTexts } from '../../../src/inference/reader-inputs.js';
import { Hub } from '../../../src/inference/hub.js';
import { Onnx, Priority } from '../../../src/inference/onnx.js';
import { PieceTokenizer } from '../../../src/inference/pieces.js';
import { Numbering } from '../../../src/runtime/collections.js';
import { readSettings } from '../../../src/runtime/settings.js';
import { Random } from '../random.js';
import { readWikidata } from '../recorded.js';
import { splitOf } from '../split.js';
import { allCases } from './cases.js';
import { claimsFromCases, claimsFromQualifiers, labelledClaims, readArticles } from './claims.js';
import { FactRows, type FactRow } from './facts.js';
import { Kinds } from './kinds.js';
import { Terms } from './terms.js';

const [work, mode] = process.argv.slice(2);
const write = (name: string, rows: object[]): void => {
  writeFileSync(join(work, `${name}.jsonl`), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  console.log(`${name}: ${rows.length} rows`);
};
const [aligner, checker] = ['aligner', 'checker'].map(
  (name) => new PieceTokenizer(join(work, `${name}-tokenizer.json`)),
);

const random = new Random(1);
const wikidata = readWikidata();
const cases = allCases();
const terms = new Terms(wikidata, cases, mode === '--tuning' ? ['test', 'dev'] : ['test']);
const kinds = new Kinds(wikidata, terms);
const ontologies = new Numbering<string>();
const numberOf = (ontology: string): number => ontologies.add(ontology, ontology);

const factRows = new FactRows(terms, kinds, random);
const encoded = ({ pieces, ontology, ...row }: FactRow): object => ({
  ...row,
  ...aligner.encode(pieces),
  ontology: numberOf(ontology),
});
const isDev = ({ id }: { id: string }): boolean => !terms.properties.has(id) || splitOf(id) === 'dev';
const drawn = cases.map((one) => ({ one, ...factRows.of(one) }));
write('facts-train', drawn.flatMap(({ train }) => train).map(encoded));
// No fact of a test property is looked at, not even to measure a run.
const measured = drawn.filter(
  ({ one }) => one.gold.some(isDev) && one.gold.every(({ id }) => isDev({ id }) || splitOf(id) !== 'test'),
);
write('facts-dev', measured.flatMap(({ dev }) => dev).map(encoded));
write('kinds', kinds.values);

// Text 0 is the empty one, whose vector is all zeros.
const texts = new Numbering<string>();
texts.add('', '');
write(
  'terms',
  terms.values.map(({ kind, held, ontologies: [first, second = first], ...text }) => {
    const { label, domain, range } = text;
    const wordings = [text, text, { label, domain, range }, { label }].map((wording) =>
      termTexts(wording).map((one) => texts.add(one, one)),
    );
    return { kind, held, ontologies: first ? [first, second].map(numberOf) : [], wordings };
  }),
);
const onnx = await Onnx.start(new Hub(readSettings().hub));
const vectors = await onnx.embed(texts.values, Priority.Build);
await onnx.stop();
vectors[0].fill(0);
writeFileSync(join(work, 'term-texts.f32'), Buffer.concat(vectors.map(({ buffer }) => new Uint8Array(buffer))));

/** How often each set is shown. What the default model really wrote is scarce, and matters most. */
const REPEATS = { claims: 2, wikipedia: 2, extracted: 3, mapped: 2 };
const articles = readArticles();
const claims = [
  ...Object.entries(REPEATS).flatMap(([set, times]) =>
    labelledClaims(set, articles).map((claim) => ({ ...claim, times })),
  ),
  ...[...claimsFromCases(cases, terms, kinds, random), ...claimsFromQualifiers(cases, terms, random)].map((claim) => ({
    ...claim,
    times: claim.set === 'fields' ? 2 : 1,
  })),
].map(({ set, document, fact, evidence, holds, times }) => ({
  // Dev documents measure a run and set the thresholds: all of the default model's, and a third of the others.
  isDev: splitOf(document) === 'dev' && (set === 'extracted' || splitOf(`${document}.`) === 'test'),
  times,
  row: { set, holds, ...checker.encode(claimPieces(fact, evidence)) },
}));
write(
  'claims-train',
  claims.flatMap(({ isDev, times, row }) => (isDev ? [] : Array<object>(times).fill(row))),
);
write(
  'claims-dev',
  claims.flatMap(({ isDev, row }) => (isDev ? [row] : [])),
);
