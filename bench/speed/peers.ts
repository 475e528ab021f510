import pg from 'pg';
import { Random } from '../../models/dataset/random.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { openIri } from '../../src/graph/terms.js';
import { SCHEMA } from '../../src/store/migrate.js';
import { ask, seconds } from '../operations.js';
import { newDatabase, Postgres } from '../postgres.js';
import { ServerProcess } from '../server.js';
import { median } from '../statistics.js';
import { timeCopy } from './copy.js';
import { fileOf, graphOf, importGraph, type SizedGraph } from './graphs.js';
import { fillPeerTables, startPostgraphile, type Peer } from './postgraphile.js';
import { compareReads, materialOf, UNLIMITED, type Setup } from './reads.js';
import { compareSparql } from './sparql.js';
import { timeSteps } from './steps.js';
import { figure, medianAndP99, timeOf, type SpeedOptions } from './timing.js';

type Times = Record<string, number[]>;

/** Each graph on a PostgreSQL server of its own, beside COPY, PostGraphile, bare oxigraph and the first graph. */
export async function peers(_split: Split, _limit: number, { seed, sizes }: SpeedOptions): Promise<void> {
  let first: Times | undefined;
  for (const size of sizes) {
    const [graph, postgres] = [graphOf(size, seed), await Postgres.start()];
    console.log(`  ${size}, ${graph.rows.length} triples`);
    const steps = await compareOn(postgres, graph, new Random(seed)).finally(() => postgres.remove());
    first ??= steps;
    for (const [name, times] of Object.entries(steps))
      console.log(`    ${name}: ${medianAndP99(times)}; ${figure(median(times) / median(first[name]))}x ${sizes[0]}`);
  }
}

async function compareOn(postgres: Postgres, graph: SizedGraph, random: Random): Promise<Times> {
  const settings: Record<string, string> = { ...(await newDatabase(postgres.url)), ...UNLIMITED };
  const url = Object.assign(new URL(postgres.url), { pathname: new URL(settings.VOUCHGRAPH_DATABASE_URL).pathname });
  const database = new pg.Client({ connectionString: url.href, options: `-c search_path=${SCHEMA}` });
  await database.connect();
  let server = await ServerProcess.start(settings);
  try {
    await compareImport(server, database, graph);
    server = await restarted(server, graph, random);
    const material = await materialOf(server, graph, random);

    await fillPeerTables(database, new Map(graph.rows.map(([, predicate]) => [openIri(predicate), predicate])));
    await withOneAndTwo(server, url.href, (sides) => compareReads(sides, material, random));
    await compareSparql(server, material, random);
    return await timeSteps(server, graph, material, random);
  } finally {
    await database.end();
    await server.remove();
  }
}

/** Each side as one process, and as one for each core. */
async function withOneAndTwo(
  server: ServerProcess,
  peerUrl: string,
  work: (sides: Record<'ours' | 'theirs', Setup[]>) => Promise<void>,
): Promise<void> {
  const second = await ServerProcess.start(server.settings, undefined, ['serve', '--no-jobs']);
  const theirs: Peer[] = [];
  try {
    for (const workers of [1, 2]) theirs.push(await startPostgraphile(peerUrl, workers));
    // It loads the graph before anything is timed.
    await second.client.request('{ graphs { nodes { head { triples(first: 1) { totalCount } } } } }');
    const ours = [[server], [server, second]].map((replicas) => ({
      targets: replicas.map(({ url, key }) => ({ url, key })),
      processes: replicas.length,
      peakMegabytes: () => replicas.reduce((sum, replica) => sum + replica.megabytes('VmHWM'), 0),
    }));
    await work({ ours, theirs });
  } finally {
    await Promise.all([second.remove(), ...theirs.map((peer) => peer.stop())]);
  }
}

async function compareImport(server: ServerProcess, database: pg.Client, graph: SizedGraph): Promise<void> {
  const file = fileOf(graph);
  const ours = await timeOf(() => importGraph(server, graph, file));
  const { rows } = await database.query<{ size: string }>(
    'SELECT pg_database_size(current_database()) / 1000000 AS size',
  );
  const copy = await timeCopy(database);
  console.log(
    `    import: ${seconds(ours)}, peak ${server.megabytes('VmHWM')} MB, ${rows[0].size} MB stored; COPY ${seconds(copy)}; ${figure(ours / copy)}x`,
  );
}

async function restarted(old: ServerProcess, { name, rows }: SizedGraph, random: Random): Promise<ServerProcess> {
  await old.stop();
  const began = performance.now();
  const server = await old.restart();
  const [ready, idle] = [performance.now() - began, server.megabytes('VmRSS')];
  const [subject, predicate] = random.pick(rows);
  const { outcome } = await ask(server, { graph: name, question: `What is the ${predicate} of ${subject}?` });
  const added = server.megabytes('VmHWM') - idle;
  console.log(
    `    restart: ready in ${seconds(ready)} with ${idle} MB; ${outcome} in ${seconds(performance.now() - began)} with ${added} MB more at the peak, ${figure((added * 1e6) / rows.length)} MB a million`,
  );
  return server;
}
