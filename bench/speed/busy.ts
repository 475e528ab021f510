import { setTimeout } from 'node:timers/promises';
import { Random } from '../../models/dataset/random.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { seconds } from '../operations.js';
import { newDatabase, Postgres } from '../postgres.js';
import { withServer } from '../server.js';
import { fileOf, graphOf, importGraph } from './graphs.js';
import { load, type Loaded } from './load.js';
import { materialOf, READS, UNLIMITED } from './reads.js';
import { figure, timeOf, type SpeedOptions } from './timing.js';

const [CONNECTIONS, DRAWN, REST_MS] = [4, 4000, 5000];

/** Reads of one graph while the same process imports the Wikidata graph, on each database. */
export async function busy(_split: Split, _limit: number, { seed }: SpeedOptions): Promise<void> {
  const [read, built, random] = [graphOf('small', seed), graphOf('wikidata', seed), new Random(seed)];
  const [file, postgres] = [fileOf(built), await Postgres.start()];
  try {
    for (const [name, settings] of Object.entries({ embedded: {}, PostgreSQL: await newDatabase(postgres.url) }))
      await withServer(
        async (server) => {
          await importGraph(server, read);
          const material = await materialOf(server, read, random);
          const operations = Array.from(
            { length: DRAWN },
            () => READS['an entity with its facts'](material, random).ours,
          );
          const readUntil = (end: Promise<unknown>): Promise<Loaded> => load([server], operations, CONNECTIONS, end);
          await readUntil(setTimeout(REST_MS));
          const rest = await readUntil(setTimeout(REST_MS));
          const building = timeOf(() => importGraph(server, built, file));
          const during = await readUntil(building);
          console.log(
            `  ${name}: at rest ${rest}; during ${seconds(await building)} of building ${during}; p99 ${figure(during.p99 / rest.p99)}x`,
          );
        },
        { ...settings, ...UNLIMITED },
      );
  } finally {
    postgres.remove();
  }
}
