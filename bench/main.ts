// npm run bench -- [NAME…] [--split dev] [--limit N] [--seed N] [--sizes small,wikidata]. Set VERBOSE=1 to see each miss.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import type { Split } from '../models/dataset/shared-data.js';
import { judges } from './baselines/judges.js';
import { claimBaselines, claims } from './claims/claims.js';
import { computed, computedBaseline } from './computed/computed.js';
import { computedCost } from './computed/cost.js';
import { webConsole } from './console.js';
import { alignment } from './construction/alignment.js';
import { answers } from './construction/answers.js';
import { cost } from './construction/cost.js';
import { faults } from './construction/faults.js';
import { merging } from './construction/merging.js';
import { scale } from './construction/scale.js';
import { support } from './construction/support.js';
import { text2kg } from './construction/text2kg.js';
import { validity } from './construction/validity.js';
import { doors } from './doors/doors.js';
import { fields } from './fields.js';
import { exportsAndUploads } from './formats/large.js';
import { ontologies } from './formats/ontologies.js';
import { patterns } from './formats/patterns.js';
import { readers } from './formats/readers.js';
import { shacl } from './formats/shacl.js';
import { w3c } from './formats/w3c.js';
import { history } from './history.js';
import { hits } from './hits.js';
import { languages } from './languages.js';
import { musique } from './musique.js';
import { crashes } from './production/crashes.js';
import { fullDisk } from './production/full-disk.js';
import { soak } from './production/soak.js';
import { workers } from './production/workers.js';
import { refinement } from './refinement.js';
import { retrieval } from './retrieval.js';
import { busy } from './speed/busy.js';
import { SIZES, type Size } from './speed/graphs.js';
import { peers } from './speed/peers.js';
import { verdictRates } from './speed/verdict-rates.js';
import type { SpeedOptions } from './speed/timing.js';
import { start } from './start.js';
import { topics } from './topics.js';
import { verdicts } from './verdicts.js';

type Benchmark = (split: Split, limit: number, options: SpeedOptions) => Promise<void>;

const CONSTRUCTION: Record<string, Benchmark> = {
  validity,
  alignment,
  faults,
  merging,
  support,
  text2kg,
  cost,
  answers,
  scale,
};

const BENCHMARKS: Record<string, Benchmark> = {
  ...CONSTRUCTION,
  w3c,
  ontologies,
  shacl,
  patterns,
  readers,
  large: exportsAndUploads,
  history,
  doors,
  workers,
  crashes,
  soak,
  peers,
  busy,
  'full-disk': fullDisk,
  start,
  metaqa: (split, limit) => hits('metaqa', split, limit),
  pathquestion: (split, limit) => hits('pathquestion', split, limit),
  verdicts,
  judges,
  'verdict-rates': verdictRates,
  musique,
  fields,
  languages,
  topics,
  retrieval,
  refinement,
  console: webConsole,
  computed,
  'computed-baseline': computedBaseline,
  'computed-cost': computedCost,
  claims,
  'claims-baselines': claimBaselines,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    split: { type: 'string', default: 'test' },
    limit: { type: 'string', default: 'Infinity' },
    seed: { type: 'string', default: String(randomInt(1e6)) },
    sizes: { type: 'string', default: SIZES.join() },
  },
});

const names = positionals.flatMap((name) => (name === 'construction' ? Object.keys(CONSTRUCTION) : name));

console.log(`The benchmarks of speed use the seed ${values.seed}.`);
for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
  if (!BENCHMARKS[name])
    throw new Error(`There is no benchmark ${name}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(name);
  await BENCHMARKS[name](values.split as Split, Number(values.limit), {
    seed: Number(values.seed),
    sizes: values.sizes.split(',') as Size[],
  });
}
