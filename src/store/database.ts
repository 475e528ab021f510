import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { log } from '../runtime/log.js';
import type { Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { startEmbedded, type Embedded } from './embedded.js';
import { PrismaClient, type Prisma } from './generated/client.js';
import { GraphRows } from './graph-rows.js';
import { applyMigrations, migrationNames, SCHEMA } from './migrate.js';
import { Peers, ServerPeers } from './peers.js';
import { requireRoom } from './room.js';

export type Transaction = Prisma.TransactionClient;

/** The server at the URL, or else the folder's embedded database. */
export type Place = Pick<Settings, 'dataFolder' | 'databaseUrl'>;

export interface Database {
  prisma: PrismaClient;
  /** For bulk rows, which would cost ten times as much through Prisma. */
  pool: pg.Pool;
  graphRows: GraphRows;
  peers: Peers;
  embedded?: Embedded;
  /** Call it before a write that may be large, or that brings new work. */
  requireRoom(bytes?: number): Promise<void>;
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
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}

const CHECKPOINT_EVERY_MS = 30_000;
const PATIENCE_MS = 300_000;
const CONNECTIONS = 8;
const CONNECT_MS = 30_000;

/** Opens and migrates it. */
export async function openDatabase({ dataFolder, databaseUrl }: Place): Promise<Database> {
  const embedded = databaseUrl ? undefined : await startEmbedded(dataFolder);
  const config = embedded?.config ?? {
    connectionString: databaseUrl,
    max: CONNECTIONS,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_MS,
  };
  const pool = new pg.Pool({
    ...config,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg-pool awaits it, whatever its types say.
    onConnect: (client) => client.query(`SET search_path = ${SCHEMA}; SET jit = off`),
  });
  // Whoever is using a connection that breaks hears of it from their query.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool, { schema: SCHEMA }),
    transactionOptions: { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
  });
  const peers = embedded ? new Peers() : new ServerPeers(config, pool);
  // PGlite has no background processes, so without this its log would grow until the next clean stop.
  const checkpoint = (): void =>
    void pool.query('CHECKPOINT').catch((error) => log.error('A checkpoint failed', error));
  const checkpoints = embedded && setInterval(checkpoint, CHECKPOINT_EVERY_MS);
  async function close(): Promise<void> {
    clearInterval(checkpoints);
    await peers.close();
    await prisma.$disconnect();
    await pool.end();
    await embedded?.stop();
  }
  try {
    if (peers instanceof ServerPeers) await peers.connect();
    await inTransaction(pool, async (client) => applyMigrations(client, await migrationNames()));
  } catch (error) {
    await close();
    if (embedded || error instanceof UserError) throw error;
    const cause = messageOf(error) || (error as { code?: string }).code;
    throw new UserError(
      'BAD_SETTING',
      `The database at VOUCHGRAPH_DATABASE_URL cannot be used (${cause}). Check that it runs, and that the user may create schemas in it.`,
    );
  }
  return {
    prisma,
    pool,
    graphRows: new GraphRows(prisma, pool, embedded !== undefined),
    peers,
    embedded,
    close,
    requireRoom: async (bytes) => embedded && requireRoom(dataFolder, bytes),
  };
}
