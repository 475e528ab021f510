import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../models/dataset/random.js';
import { commit } from './commit.js';
import { withServer } from './server.js';
import { graphOf, importGraph } from './speed/graphs.js';
import { timeOf } from './speed/timing.js';
import { median } from './statistics.js';

const ROUNDS = 30;
const COMMITS = 1000;
const SEED = 7;

const kilobytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, path) => sum + statSync(join(folder, path)).size / 1000,
    0,
  );

/** What a long history of small changes costs on a large graph. */
export function history(): Promise<void> {
  return withServer(async (server) => {
    const [{ name, rows }, random] = [graphOf('wikidata', SEED), new Random(SEED)];
    await importGraph(server, { name, rows });
    const read = (selection: string): Promise<unknown> =>
      server.client.request(`{ graph(name: "${name}") { ${selection} } }`);
    function addTriple(): Promise<string> {
      const [[subject, predicate], [object]] = [random.pick(rows), random.pick(rows)];
      return commit(server, 'addTriple', { graph: name, subject, predicate, object, reason: 'Measured.' });
    }

    const tables = join(server.folder, 'database', 'base');
    const before = kilobytesIn(tables);
    for (let commits = 0; commits <= COMMITS; commits += COMMITS / 4) {
      const [adding, pages]: number[][] = [[], []];
      while (commits > 0 && adding.length < COMMITS / 4) adding.push(await timeOf(addTriple));
      while (pages.length < ROUNDS)
        pages.push(await timeOf(() => read('corrections(first: 25) { nodes { id status summary } }')));
      const firstRead = await timeOf(() => read('head { triples(first: 1) { totalCount } }'));
      const grown = (kilobytesIn(tables) - before).toFixed(0);
      console.log(
        `  after ${commits} commits: +${grown} kB, a commit ${median(adding)?.toFixed(1) ?? '-'} ms, 25 corrections ${median(pages).toFixed(1)} ms, first read ${firstRead.toFixed(0)} ms`,
      );
    }
  });
}
