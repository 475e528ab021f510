import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { SCHEMA } from '../../src/store/migrate.js';
import { timeOf } from './timing.js';

const TABLES = ['FilePiece', 'Extraction', 'Entity', 'Triple', 'Quote'];

/** How long PostgreSQL takes to COPY the rows that an import wrote, from its own files, into empty twins of their tables. */
export async function timeCopy(superuser: pg.Client): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'vouchgraph-copy-'));
  chmodSync(folder, 0o777);
  const each = async (sql: (table: string, file: string) => string): Promise<void> => {
    for (const table of TABLES) await superuser.query(sql(`"${table}"`, pg.escapeLiteral(join(folder, table))));
  };
  try {
    await superuser.query('CREATE SCHEMA copied');
    await each((table) => `CREATE TABLE copied.${table} (LIKE ${SCHEMA}.${table} INCLUDING ALL)`);
    await each((table, file) => `COPY ${SCHEMA}.${table} TO ${file}`);
    await superuser.query('CHECKPOINT');
    return await timeOf(() => each((table, file) => `COPY copied.${table} FROM ${file}`));
  } finally {
    await superuser.query('DROP SCHEMA copied CASCADE');
    rmSync(folder, { recursive: true });
  }
}
