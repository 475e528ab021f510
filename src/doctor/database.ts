import { access, constants, stat } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import pg from 'pg';
import { hasStore, takeTurn } from '../folder-turn.js';
import type { Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { counted } from '../runtime/wording.js';
import { startEmbedded } from '../store/embedded.js';
import { applyMigrations, migrationNames, SCHEMA } from '../store/migrate.js';
import { requireRoom } from '../store/room.js';
import { fault, note, ok, type Finding } from './finding.js';

const CONNECT_MS = 10_000;

/** By PostgreSQL's codes. */
const CURES: Record<string, string> = {
  '28P01': 'Correct the user and password in VOUCHGRAPH_DATABASE_URL.',
  '28000': "Correct the user in VOUCHGRAPH_DATABASE_URL, or let it in by the server's pg_hba.conf.",
  '3D000': 'Create the database, or correct its name in VOUCHGRAPH_DATABASE_URL.',
  '42501': 'Let the user create schemas: GRANT CREATE ON DATABASE … TO ….',
};

/** It migrates nothing, and leaves nothing behind. */
async function inspect(name: string, config: pg.PoolConfig): Promise<Finding> {
  const pool = new pg.Pool({ ...config, connectionTimeoutMillis: CONNECT_MS }).on('error', () => {});
  const client = (await pool.connect()).on('error', () => {});
  const column = async (sql: string): Promise<string[]> =>
    (await client.query<string[]>({ text: sql, rowMode: 'array' })).rows.map(([value]) => value);
  try {
    await client.query(`BEGIN; SET LOCAL search_path = ${SCHEMA}`);
    const [[version], [ledger]] = [
      await column('SHOW server_version'),
      await column("SELECT to_regclass('_prisma_migrations')"),
    ];
    const [known, applied] = [
      await migrationNames(),
      ledger ? await column('SELECT migration_name FROM _prisma_migrations') : [],
    ];
    // With none to apply, this only tries the user's rights, and refuses a newer store.
    await applyMigrations(
      client,
      known.filter((one) => applied.includes(one)),
    );
    const found = `${name} (PostgreSQL ${version.split(' ')[0]})`;
    if (applied.length === 0) return ok(`${found} is empty. The first start makes its tables.`);
    if (applied.length < known.length)
      return note(`${found} is from an older release. The next start migrates it, so back it up first.`);
    return ok(`${found} holds ${counted(Number((await column('SELECT count(*) FROM "Graph"'))[0]), 'graph')}.`);
  } finally {
    // Closing the connection rolls back.
    client.release(true);
    await pool.end();
  }
}

const inspectServer = (connectionString: string): Promise<Finding> =>
  inspect('The database at VOUCHGRAPH_DATABASE_URL', { connectionString }).catch((error: pg.DatabaseError) => {
    if (error instanceof UserError) throw error;
    const cure = CURES[error.code!] ?? 'Check that it runs, and the host, port and sslmode in the URL.';
    return fault(`The database at VOUCHGRAPH_DATABASE_URL cannot be used (${messageOf(error) || error.code}). ${cure}`);
  });

async function inspectFolder(folder: string): Promise<Finding> {
  const embedded = await startEmbedded(folder);
  return inspect(`The database in ${folder}`, embedded.config).finally(() => embedded.stop());
}

/** `serverUrl` is that of the server that has the data folder open. */
export async function checkDatabase(
  { databaseUrl, dataFolder }: Settings,
  onServer: (serverUrl: string) => void,
): Promise<Finding> {
  if (databaseUrl) return inspectServer(databaseUrl);
  let nearest = dataFolder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isWritable = await access(nearest, constants.W_OK).then(
    () => true,
    () => false,
  );
  if (!isWritable || !(await stat(nearest)).isDirectory())
    return fault(`${nearest} is no folder that you may write to. Set VOUCHGRAPH_DATA_DIR to one.`);
  await requireRoom(nearest);
  if (!hasStore(dataFolder)) return ok(`There is none in ${dataFolder} yet. The first start or build makes it.`);
  const turn = await takeTurn(dataFolder);
  try {
    if (!turn.serverUrl) return await inspectFolder(dataFolder);
    onServer(turn.serverUrl);
    return ok(`A running server has the database in ${dataFolder} open.`);
  } catch (error) {
    if (error instanceof UserError) throw error;
    return fault(
      `The database in ${dataFolder} does not open (${messageOf(error)}). Move the folder aside, and bring back a backup with "vouchgraph restore".`,
    );
  } finally {
    turn.end();
  }
}
