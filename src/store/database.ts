import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { log } from '../runtime/log.js';
import { startThread } from '../runtime/threads.js';
import type { EmbeddedFunctions } from './embedded.worker.js';
import { PrismaClient, type Prisma } from './generated/client.js';
import { applyMigrations, migrationNames } from './migrate.js';

export type Transaction = Prisma.TransactionClient;

export interface Database {
  prisma: PrismaClient;
  /** For bulk rows, which would cost ten times as much through Prisma. */
  pool: pg.Pool;
  syncCount(): Promise<number>;
  close(): Promise<void>;
}

export type Queryable = pg.Pool | pg.PoolClient;

export async function inTransaction<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}

const CHECKPOINT_EVERY_MS = 30_000;
const PATIENCE_MS = 300_000;

/** Opens and migrates the embedded PostgreSQL of a data folder. The caller holds the folder's lock. */
export async function openDatabase(dataFolder: string): Promise<Database> {
  // The socket has no password, so it lives in a private folder. The data folder's path may be too long for one.
  const socketFolder = await mkdtemp(join(tmpdir(), 'vouchgraph-'));
  const thread = startThread<EmbeddedFunctions>('store/embedded.worker.js');
  await thread.call.start(join(dataFolder, 'database'), join(socketFolder, '.s.PGSQL.5432'));

  // PGlite has one session. Every field is given, so that no PG variable in the environment has a say.
  const pool = new pg.Pool({
    host: socketFolder,
    port: 5432,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  pool.on('error', (error) => log.error('The database connection failed', error));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
  });
  // PGlite has no background processes, so without this its log would grow until the next clean stop.
  const checkpoint = (): void =>
    void pool.query('CHECKPOINT').catch((error) => log.error('A checkpoint failed', error));
  const checkpoints = setInterval(checkpoint, CHECKPOINT_EVERY_MS);
  async function close(): Promise<void> {
    clearInterval(checkpoints);
    await prisma.$disconnect();
    await pool.end();
    await thread.call.stop();
    await thread.stop();
    await rm(socketFolder, { recursive: true, force: true });
  }
  try {
    await inTransaction(pool, async (client) => applyMigrations(client, await migrationNames()));
  } catch (error) {
    await close();
    throw error;
  }
  return { prisma, pool, syncCount: () => thread.call.syncCount(), close };
}
