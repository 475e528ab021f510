import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Keeper } from './jobs/keeper.js';
import { Turns } from './jobs/turns.js';
import type { Settings } from './runtime/settings.js';
import { UserError } from './runtime/user-error.js';
import { Store } from './store/store.js';

/** Copies the data folder's store to the PostgreSQL server, and leaves the folder as it is. */
export async function move({ dataFolder, databaseUrl }: Settings, { replace = false }): Promise<void> {
  if (!databaseUrl) throw new UserError('BAD_SETTING', 'There is nowhere to move to. Set VOUCHGRAPH_DATABASE_URL.');
  if (!existsSync(join(dataFolder, 'database')))
    throw new UserError('BAD_SETTING', `There is no store in ${dataFolder}. Set VOUCHGRAPH_DATA_DIR.`);
  const stores: Store[] = [];
  try {
    for (const place of [{ dataFolder }, { dataFolder, databaseUrl }]) stores.push(await Store.open(place));
    const [from, to] = stores.map((store) => new Keeper(store, new Turns(store.database.peers)));
    await from.backUp(async (bytes) =>
      console.log(`Graphs moved: ${await to.restore(bytes, replace)}. ${dataFolder} is no longer needed.`),
    );
  } finally {
    for (const store of stores) await store.close();
  }
}
