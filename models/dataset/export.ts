// Writes one part of the trainer's tensors, with the server's own retrieval and feature code: export.ts FOLDER PART
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { retrieve } from '../../src/answer/retrieve.js';
import type { Route } from '../../src/answer/route.js';
import { Hub } from '../../src/inference/hub.js';
import { ENCODER_NAME, Onnx } from '../../src/inference/onnx.js';
import { QuestionEncoders } from '../../src/inference/question-encoder.js';
import { unique } from '../../src/runtime/collections.js';
import { readSettings } from '../../src/runtime/settings.js';
import { candidatesOf, thinned, type Example } from './example.js';
import { readFields } from './field.js';
import { Generator } from './generated.js';
import { heldOutExamples } from './held-out.js';
import { readLexicon } from './lexicon.js';
import { parityCases } from './parity-cases.js';
import { publicExamples } from './public-sets.js';
import { Random } from './random.js';
import { openGraphs, wikidataGraph } from './real-graphs.js';
import { RECORDED_SETS } from './shared-data.js';
import { Writer } from './writer.js';

const [folder, part] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const onnx = await Onnx.start(new Hub(readSettings().hub));
const encoder = new QuestionEncoders(onnx).of('training');
const { embed } = encoder;
const writer = new Writer(join(folder, part), encoder);
const random = new Random([...part].reduce((seed, letter) => seed * 31 + letter.charCodeAt(0), 0) % 2 ** 31);

async function write(set: string, split: 'train' | 'dev', examples: AsyncIterable<Example>): Promise<void> {
  for await (const whole of examples) {
    if (whole.subgraph.routes.length === 0) continue;
    const example = split === 'train' ? thinned(whole, random) : whole;
    const near = example.subgraph.routes.filter(({ depth }) => depth < 3).flatMap(({ sample }) => [...sample]);
    await writer.write(set, split, example, set === 'held-out' ? unique(near) : candidatesOf(example, random));
  }
  console.log(`${set} ${split}: written at ${Math.round(performance.now() / 1000)} s`);
}

const lexicon = await readLexicon(embed);
const generator = new Generator(lexicon, embed, random);

if (part === 'public') {
  const limits = {
    ...Object.fromEntries(
      [...RECORDED_SETS, 'freebase-tog', 'webqsp-pooled', 'cwq-pooled'].map((set) => [set, Infinity]),
    ),
    metaqa: Infinity,
    'simplequestions-wikidata': Infinity,
  };
  for (const [set, limit] of Object.entries(limits))
    await write(set, 'train', publicExamples(set, 'train', limit, embed, random));
} else if (part === 'real') {
  for (const renamed of [false, true]) {
    await write('wikidata', 'train', generator.inRealGraphs(6000, [wikidataGraph(lexicon, renamed, random)], renamed));
  }
  await write('open', 'train', generator.inRealGraphs(100, openGraphs(), false));
} else if (part === 'parity') {
  for (const { snapshot, question } of await parityCases()) {
    const subgraph = await retrieve(snapshot, question, embed);
    const example = { subgraph, rightRoutes: new Set<Route>(), exact: false, isRight: () => false, proposed: [] };
    await writer.write('parity', 'parity', example, [...snapshot.nodes.keys()]);
  }
  writeFileSync(join(folder, 'encoder.txt'), ENCODER_NAME);
} else if (part === 'dev') {
  await write('held-out', 'dev', heldOutExamples(embed));
  for (const set of [...RECORDED_SETS, 'metaqa', 'pathquestion', 'simplequestions-wikidata']) {
    await write(set, 'dev', publicExamples(set, 'dev', 700, embed, random));
  }
} else {
  await write('fields', 'train', generator.inWorlds(40_000, readFields(lexicon.kinds)));
  await write('lexicon', 'train', generator.inWorlds(32_000));
}
writer.close();
await onnx.stop();
