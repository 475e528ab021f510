// npm run bench -- [NAME…] [--split dev] [--limit N]. Set VERBOSE=1 to see each miss.
import { parseArgs } from 'node:util';
import type { Split } from '../models/dataset/shared-data.js';
import { judges } from './baselines/judges.js';
import { fields } from './fields.js';
import { hits } from './hits.js';
import { languages } from './languages.js';
import { musique } from './musique.js';
import { prose } from './prose.js';
import { recorded } from './recorded.js';
import { refinement } from './refinement.js';
import { retrieval } from './retrieval.js';
import { speed } from './speed.js';
import { start } from './start.js';
import { topics } from './topics.js';
import { verdicts } from './verdicts.js';

const BENCHMARKS: Record<string, (split: Split, limit: number) => Promise<void>> = {
  start,
  recorded,
  metaqa: (split, limit) => hits('metaqa', split, limit),
  pathquestion: (split, limit) => hits('pathquestion', split, limit),
  verdicts,
  judges,
  speed,
  musique,
  fields,
  languages,
  topics,
  retrieval,
  refinement,
  prose,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { split: { type: 'string', default: 'test' }, limit: { type: 'string', default: 'Infinity' } },
});

for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  if (!BENCHMARKS[name])
    throw new Error(`There is no benchmark ${name}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(name);
  await BENCHMARKS[name](values.split as Split, Number(values.limit));
}
