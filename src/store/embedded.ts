import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type pg from 'pg';
import { startThread } from '../runtime/threads.js';
import { lockDataFolder } from './data-folder.js';
import type { EmbeddedFunctions } from './embedded.worker.js';

export interface Embedded {
  config: pg.PoolConfig;
  syncCount(): Promise<number>;
  stop(): Promise<void>;
}

/** Locks a data folder, and starts its PostgreSQL. */
export async function startEmbedded(dataFolder: string): Promise<Embedded> {
  const unlock = await lockDataFolder(dataFolder);
  // The socket has no password, so it lives in a private folder. The data folder's path may be too long for one.
  const host = await mkdtemp(join(tmpdir(), 'vouchgraph-'));
  const thread = startThread<EmbeddedFunctions>('store/embedded.worker.js');
  await thread.call.start(join(dataFolder, 'database'), join(host, '.s.PGSQL.5432'));
  return {
    // PGlite has one session. Every field is given, so that no PG variable in the environment has a say.
    config: { host, port: 5432, user: 'postgres', database: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 },
    syncCount: () => thread.call.syncCount(),
    async stop() {
      await thread.call.stop();
      await thread.stop();
      await rm(host, { recursive: true, force: true });
      unlock();
    },
  };
}
