import { createHash } from 'node:crypto';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../runtime/user-error.js';
import { checkGraph } from './check.js';
import { inTransaction, type Database, type Queryable } from './database.js';
import type { Graph } from './generated/client.js';
import { applyMigrations, migrationNames, SCHEMA } from './migrate.js';
import { analysis, columnList, RANGED_TABLES } from './ranged.js';

const FORMAT = 'vouchgraph-backup';

/** Files follow their sources, since a running build may give a source a new file. Wide rows come few at a time. */
const LAST = ['File', 'FilePiece'];
const ROWS_PER_LINE: Record<string, number> = { FilePiece: 4, Ontology: 1, Extraction: 4, Answer: 100, Build: 100 };

/** Each of our tables with the columns of its primary key. */
async function tablesOf(database: Queryable): Promise<{ name: string; key: string[] }[]> {
  const { rows } = await database.query<{ name: string; key: string[] }>(
    `SELECT relname AS name, array_agg(attname::text ORDER BY array_position(conkey, attnum)) AS key
     FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY(conkey)
     WHERE contype = 'p' AND relnamespace = '${SCHEMA}'::regnamespace AND relname <> '_prisma_migrations' GROUP BY 1 ORDER BY 1`,
  );
  return rows.sort((a, b) => LAST.indexOf(a.name) - LAST.indexOf(b.name));
}

/**
 * The lines of a backup: a header with the store's migrations, then a table's name and some of its rows in JSON, and last
 * the SHA-256 of all that. The caller keeps graphs from changing meanwhile. Reads and extraction may go on.
 */
export async function* backupLines({ pool }: Database): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const line = (text: string): string => (hash.update(text), `${text}\n`);
  yield line(JSON.stringify({ format: FORMAT, migrations: await migrationNames() }));
  for (const { name, key } of await tablesOf(pool)) {
    const columns = columnList(key);
    for (let after: unknown[] = []; ;) {
      const { rows } = await pool.query<{ json: string | null; last: unknown[] }>(
        `SELECT json_agg(found)::text AS json, json_agg(json_build_array(${columns})) -> -1 AS last FROM (SELECT * FROM "${name}"
         ${after.length > 0 ? `WHERE (${columns}) > (${key.map((_, at) => `$${at + 1}`).join(', ')})` : ''}
         ORDER BY ${columns} LIMIT ${ROWS_PER_LINE[name] ?? 1000}) AS found`,
        after,
      );
      if (!rows[0].json) break;
      // Node's readline also ends a line at the two Unicode separators.
      const json = rows[0].json.replaceAll('\n', '').replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
      yield line(`${name} ${json}`);
      after = rows[0].last;
    }
  }
  yield `${hash.digest('hex')}\n`;
}

const refused = (cause: string): UserError =>
  new UserError('INVALID_BACKUP', `The backup was refused, and nothing was changed: ${cause}.`);

async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const input = pipeline(bytes, createGunzip(), () => {});
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } catch {
    throw refused('it is damaged, cut short, or no backup at all');
  } finally {
    input.destroy();
  }
}

/** Reads a backup to its end, and returns the migrations that its store had. */
export async function verifyBackup(bytes: AsyncIterable<Uint8Array>): Promise<string[]> {
  const hash = createHash('sha256');
  let header: string | undefined;
  let last: string | undefined;
  for await (const line of linesOf(bytes)) {
    if (last !== undefined) hash.update(last);
    [header, last] = [header ?? line, line];
  }
  if (!header?.startsWith(`{"format":"${FORMAT}"`)) throw refused('it is no backup of Vouchgraph');
  if (last !== hash.digest('hex')) throw refused('it does not have its checksum');
  const [{ migrations }, known] = [JSON.parse(header) as { migrations: string[] }, await migrationNames()];
  if (migrations.some((name, at) => name !== known[at])) throw refused('a newer release made it. Upgrade first');
  return migrations;
}

/** Puts a verified backup in the place of all that is stored, in one transaction, which commits only if every graph checks. */
export function restoreBackup(
  { pool, requireRoom }: Database,
  bytes: AsyncIterable<Uint8Array>,
  migrations: string[],
): Promise<number> {
  return inTransaction(pool, async (client) => {
    const revokeAgain = await holdRevocations(client);
    await client.query(`DROP SCHEMA ${SCHEMA} CASCADE`);
    await applyMigrations(client, migrations);
    const tables = (await tablesOf(client)).map(({ name }) => name);
    const addLinks = await dropLinks(client);
    for await (const line of linesOf(bytes)) {
      const name = /^(\w+) \[/.exec(line)?.[1];
      if (!name) continue;
      await requireRoom(line.length);
      if (!tables.includes(name)) throw refused('it holds a table that its release did not have');
      await client.query(`INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", $1::json)`, [
        line.slice(name.length),
      ]);
    }
    await addLinks();
    await moveSequences(client);
    await applyMigrations(client, await migrationNames());
    await revokeAgain();
    for (const table of RANGED_TABLES) await client.query(analysis(table));

    const { rows: graphs } = await client.query<Graph>('SELECT * FROM "Graph"');
    for (const graph of graphs) {
      const [fault] = (await checkGraph(client, graph)).faults;
      if (fault) throw refused(`its graph ${graph.name} is damaged. ${fault.slice(0, -1)}`);
    }
    return graphs.length;
  });
}

/** The function revokes this store's revoked keys again. It adds those that the backup lacks, as the next one may have them. */
async function holdRevocations(client: Queryable): Promise<() => Promise<void>> {
  // A revocation that comes meanwhile waits, and is made in the restored store.
  await client.query('LOCK TABLE "ApiKey" IN EXCLUSIVE MODE');
  const { rows } = await client.query<{ keys: string | null }>(
    'SELECT json_agg("ApiKey")::text AS keys FROM "ApiKey" WHERE "revokedAt" IS NOT NULL',
  );
  return async () => {
    // Another store's backup may have another key of the same name.
    await client.query(
      `INSERT INTO "ApiKey" SELECT kept.* FROM json_populate_recordset(NULL::"ApiKey", $1::json) AS revoked,
         jsonb_populate_record(revoked, jsonb_build_object('name', CASE
           WHEN EXISTS (SELECT FROM "ApiKey" WHERE name = revoked.name AND hash <> revoked.hash)
           THEN revoked.name || '-' || left(revoked.hash, 8) ELSE revoked.name END)) AS kept
       ON CONFLICT (hash) DO UPDATE SET "revokedAt" = coalesce("ApiKey"."revokedAt", excluded."revokedAt")`,
      [rows[0].keys ?? '[]'],
    );
  };
}

/** Drops the foreign keys. The function that adds them again first deletes the rows whose parents came or went during the backup. */
async function dropLinks(client: Queryable): Promise<() => Promise<void>> {
  const { rows } = await client.query<{ drop: string; prune: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('DELETE FROM %s child WHERE %I IS NOT NULL AND NOT EXISTS (SELECT FROM %s WHERE id = child.%2$I)', conrelid::regclass, attname, confrelid::regclass) AS prune,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(pg_constraint.oid)) AS add
     FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1] WHERE contype = 'f' AND connamespace = '${SCHEMA}'::regnamespace`,
  );
  for (const { drop } of rows) await client.query(drop);
  return async () => {
    // A row that is deleted may be a parent itself.
    for (let deleted = 1; deleted > 0;) {
      deleted = 0;
      for (const { prune } of rows) deleted += (await client.query(prune)).rowCount ?? 0;
    }
    for (const { add } of rows) await client.query(add);
  };
}

async function moveSequences(client: Queryable): Promise<void> {
  const { rows } = await client.query<{ sql: string }>(
    `SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%2$I)) FROM %I', quote_ident(table_name), column_name, table_name) AS sql
     FROM information_schema.columns WHERE table_schema = '${SCHEMA}' AND column_default LIKE 'nextval%'`,
  );
  for (const { sql } of rows) await client.query(sql);
}
