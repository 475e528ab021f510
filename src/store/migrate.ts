import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { packagePath } from '../runtime/package-path.js';
import { UserError } from '../runtime/user-error.js';
import type { Queryable } from './database.js';

/** Our own, so that a database can hold other things too. */
export const SCHEMA = 'vouchgraph';

const LEDGER = `CREATE SCHEMA IF NOT EXISTS ${SCHEMA}; CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

export const migrationNames = async (): Promise<string[]> => (await readdir(packagePath('prisma/migrations'))).sort();

/** Applies those that are missing, within a transaction. Prisma's own runner needs an engine that it would download. */
export async function applyMigrations(client: Queryable, names: string[]): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(hashtext('vouchgraph migrations')); ${LEDGER}`);
  const { rows } = await client.query<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations');
  const applied = rows.map(({ name }) => name);
  if (applied.some((name) => !names.includes(name))) {
    throw new UserError(
      'STORE_TOO_NEW',
      'A newer release of Vouchgraph, or an unreleased build, wrote this store. Upgrade, or set VOUCHGRAPH_DATA_DIR or VOUCHGRAPH_DATABASE_URL to another.',
    );
  }
  for (const name of names.filter((one) => !applied.includes(one))) {
    const sql = await readFile(packagePath(`prisma/migrations/${name}/migration.sql`), 'utf8');
    await client.query(sql);
    await client.query(
      'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
      [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
    );
  }
}
