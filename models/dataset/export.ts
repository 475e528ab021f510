// Writes the trainer's tensors with the server's own retrieval and feature code: export.ts FOLDER PART
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Features } from '../../src/answer/features.js';
import { Hub } from '../../src/inference/hub.js';
import { ENCODER_NAME, Onnx } from '../../src/inference/onnx.js';
import { questionEncoders } from '../../src/inference/question-encoder.js';
import { readSettings } from '../../src/runtime/settings.js';
import { candidatesOf, type Example } from './example.js';
import { generatedExamples } from './generated.js';
import { readLexicon } from './lexicon.js';
import { publicExamples } from './public-sets.js';
import { Random } from './random.js';
import { RECORDED_SETS, type Split } from './shared-data.js';

/** How many training questions each public set gives at most. */
const PUBLIC_SETS: Record<string, number> = {
  ...Object.fromEntries(RECORDED_SETS.map((set) => [set, Infinity])),
  'freebase-tog': Infinity,
  'webqsp-pooled': Infinity,
  'cwq-pooled': Infinity,
  metaqa: 5000,
  pathquestion: 1500,
  'pathquestion-large': 1000,
  'simplequestions-wikidata': Infinity,
};

/** The two parts take about as long as each other, so that two cores can write one each. */
const GENERATED = [65_000, 95_000];
const DEV_QUESTIONS = 700;

const [folder, part] = [process.argv[2], Number(process.argv[3])];
mkdirSync(folder, { recursive: true });
const [records, vectors] = ['jsonl', 'f32'].map((extension) => openSync(join(folder, `part${part}.${extension}`), 'w'));
const onnx = await Onnx.start(new Hub(readSettings().hub));
const encoder = questionEncoders(onnx)('training');
const random = new Random(part + 1);
const rowsOfText = new Map<string, number>();
const rowsOfView = new Map<string, number[]>();
let rowCount = 0;

function store(vector: Float32Array): number {
  writeSync(vectors, vector);
  return rowCount++;
}

async function write(set: string, split: Split, example: Example): Promise<void> {
  const { subgraph, rightRoutes, exact, isRight, proposed } = example;
  if (subgraph.routes.length === 0) return;
  const features = new Features(subgraph);
  const candidates = candidatesOf(example, random);
  const tensors = Object.entries(features.tensors(candidates)).map(([name, { data, dims }]) => [
    name,
    { dims, data: Array.from(data, (value) => Number(value.toFixed(4))) },
  ]);
  const fresh = features.texts.values.filter((text) => !rowsOfText.has(text));
  (await encoder.embed(fresh)).forEach((vector, index) => rowsOfText.set(fresh[index], store(vector)));
  const views = features.views.map((view) => view.map(({ text }) => text));
  for (const words of views) {
    if (!rowsOfView.has(String(words))) rowsOfView.set(String(words), (await encoder.embedInContext(words)).map(store));
  }
  const record = {
    set,
    split,
    encoder: ENCODER_NAME,
    exact,
    tensors: Object.fromEntries(tensors),
    text_rows: features.texts.values.map((text) => rowsOfText.get(text)),
    context_rows: views.map((words) => rowsOfView.get(String(words))),
    route_right: subgraph.routes.map((route) => Number(rightRoutes.has(route))),
    candidate_right: candidates.map((node) => Number(isRight(node))),
    candidate_proposed: candidates.map((node) => Number(proposed.includes(node))),
  };
  writeSync(records, `${JSON.stringify(record)}\n`);
}

async function writeAll(set: string, split: Split, examples: AsyncIterable<Example>): Promise<void> {
  for await (const example of examples) await write(set, split, example);
  console.log(`${set} ${split}: written at ${Math.round(performance.now() / 1000)} s`);
}

for (const split of ['dev', 'train'] as const) {
  const count = split === 'dev' ? DEV_QUESTIONS * 2 : GENERATED[part];
  await writeAll(
    'generated',
    split,
    generatedExamples(await readLexicon(split, encoder.embed), count, encoder.embed, random),
  );
  for (const [set, limit] of part === 0 ? Object.entries(PUBLIC_SETS) : []) {
    await writeAll(
      set,
      split,
      publicExamples(set, split, split === 'dev' ? DEV_QUESTIONS : limit, encoder.embed, random),
    );
  }
}
[records, vectors].forEach((file) => closeSync(file));
await onnx.stop();
