// Set ONLY to a regular expression to time only the operations whose names match.
import type { Split } from '../../models/dataset/shared-data.js';
import { messageOf } from '../../src/runtime/user-error.js';
import { standInChat } from '../production/cluster.js';
import { ServerProcess, withServer } from '../server.js';
import { graphOf, importGraph, type Size } from '../speed/graphs.js';
import { figure, medianAndP99, timeOf, type SpeedOptions } from '../speed/timing.js';
import { median } from '../statistics.js';
import { CHANGES, DELETION, WHOLE_CHANGES } from './changes.js';
import { CHANGING_COMMANDS, READING_COMMANDS, WHOLE_COMMANDS } from './commands.js';
import { requireCoverage } from './coverage.js';
import type { Operation, Table } from './operation.js';
import { QUESTIONS } from './questions.js';
import { furnish, READS, STORED_ANSWERS, WHOLE_READS } from './reads.js';
import { RESTORE, ROUTES, WHOLE_ROUTES } from './routes.js';
import { Scene } from './scene.js';
import { BUILDING_TOOLS, READING_TOOLS } from './tools.js';

const ROUNDS = 30;
const BUDGET_MS = 2000;
/** A first call that takes this many medians has built something. */
const LAZY = 3;
const SETTINGS = { VOUCHGRAPH_RATE_LIMIT: '100000000', VOUCHGRAPH_SPARQL_TIMEOUT: '600' };

/** Reads come first, since each commit drops the indexes that they build. */
const REPEATED: Table = {
  ...READS,
  ...QUESTIONS,
  ...STORED_ANSWERS,
  ...ROUTES,
  ...READING_TOOLS,
  ...READING_COMMANDS,
  ...CHANGES,
  ...BUILDING_TOOLS,
  ...CHANGING_COMMANDS,
};

/** Their cost must grow with the graph, so they run once, and last. */
const WHOLE: Table = { ...WHOLE_READS, ...WHOLE_ROUTES, ...WHOLE_CHANGES, ...RESTORE, ...WHOLE_COMMANDS, ...DELETION };

const OPERATIONS = { ...REPEATED, ...WHOLE };

interface Round {
  time: number;
  /** False for a question with no verified answer. */
  result: unknown;
}

async function roundOf(operation: Operation, scene: Scene): Promise<Round> {
  try {
    const work = await operation(scene, scene.fact());
    let result: unknown;
    return { time: await timeOf(async () => (result = await work())), result };
  } finally {
    for (const cleanup of scene.cleanups.splice(0).reverse()) await cleanup();
  }
}

/** The budget starts after the first call, and is stretched until a later question is answered. */
async function roundsOf(operation: Operation, scene: Scene, most: number): Promise<Round[]> {
  const rounds = [await roundOf(operation, scene)];
  const deadline = performance.now() + BUDGET_MS;
  const lacksAnswer = (): boolean => rounds.slice(1).every(({ result }) => result === false);
  while (rounds.length < most && (performance.now() < deadline || lacksAnswer()))
    rounds.push(await roundOf(operation, scene));
  return rounds;
}

/** `medians` has each operation's on the first size. */
function lineOf(name: string, rounds: Round[], medians: Map<string, number>): string {
  const [first, ...later] = rounds;
  const answered = (some: Round[]): number[] => some.filter(({ result }) => result !== false).map(({ time }) => time);
  const times = answered(later).length > 0 ? answered(later) : answered([first]);
  const base = medians.get(name);
  if (base === undefined && times.length > 0) medians.set(name, median(times));
  return [
    `${String(rounds.length).padStart(2)} rounds`,
    (times.length > 0 ? medianAndP99(times) : '-').padStart(19),
    (base && times.length > 0 ? `${figure(median(times) / base)}x` : '').padStart(6),
    (first.time < LAZY * median(times) ? '' : `first ${figure(first.time)} ms`).padEnd(15),
    (typeof first.result === 'boolean' ? `answered ${answered(rounds).length}` : '').padEnd(11),
  ].join('  ');
}

async function withScene(size: Size, seed: number, work: (scene: Scene) => Promise<void>): Promise<void> {
  const [graph, chat] = [graphOf(size, seed), await standInChat(0)];
  await withServer(async (server) => {
    await requireCoverage(server, Object.keys(OPERATIONS));
    const side = new Scene(await ServerProcess.start({ ...SETTINGS, ...chat.settings }), 'sample', [], seed);
    const scene = new Scene(server, size, graph.rows, seed, side);
    try {
      const time = await timeOf(() => importGraph(server, graph));
      console.log(
        `  ${size}: ${graph.rows.length} rows, imported in ${figure(time)} ms. Median / p99, ratio, peak memory:`,
      );
      await furnish(scene);
      await work(scene);
    } finally {
      await Promise.all([scene.server.stop(), side.server.remove()]);
    }
  }, SETTINGS).finally(chat.stop);
}

/** Times every field, route, export, command and tool on each size of graph. */
export async function doors(_split: Split, limit: number, { seed, sizes }: SpeedOptions): Promise<void> {
  const only = new RegExp(process.env.ONLY ?? '');
  const [medians, failed] = [new Map<string, number>(), new Set<string>()];
  for (const size of sizes)
    await withScene(size, seed, async (scene) => {
      let peak = 0;
      for (const [name, operation] of Object.entries(OPERATIONS).filter(([one]) => only.test(one))) {
        // Or it would pay for loading the version that the last one made.
        await scene.size();
        const line = await roundsOf(operation, scene, name in WHOLE ? 1 : Math.min(limit, ROUNDS)).then(
          (rounds) => lineOf(name, rounds, medians),
          (error) => (failed.add(name), `FAILED: ${messageOf(error)}`),
        );
        peak = Math.max(peak, scene.server.megabytes('VmHWM'));
        console.log(`    ${`${name}${name in WHOLE ? ' (whole)' : ''}`.padEnd(60)}  ${line}  ${peak} MB`);
      }
    });
  if (failed.size > 0) throw new Error(`These failed: ${[...failed].join('; ')}.`);
}
