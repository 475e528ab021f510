import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type pg from 'pg';
import { packagePath } from '../../src/runtime/package-path.js';
import { freePort } from '../postgres.js';
import { megabytesOf } from '../server.js';
import type { Setup } from './reads.js';

/** It needs an older `graphql` than the product's, so it is installed apart. */
const FOLDER = packagePath('models/.work/postgraphile');
const PROGRAM = `${FOLDER}/node_modules/postgraphile/cli.js`;

/** The tables that one would design for it, with an index for each read, and a function so that references take one query. */
const TABLES = `
  CREATE SCHEMA peer;
  CREATE TABLE peer.term (id serial PRIMARY KEY, iri text UNIQUE, label text NOT NULL);
  CREATE TABLE peer.predicate (id serial PRIMARY KEY, iri text UNIQUE, label text UNIQUE);
  CREATE TABLE peer.triple (id int PRIMARY KEY, subject_id int NOT NULL, predicate_id int NOT NULL, object_id int NOT NULL);
  INSERT INTO peer.term (iri, label) SELECT iri, label FROM "Entity" ORDER BY id;
  INSERT INTO peer.term (iri, label) SELECT DISTINCT object::text, object->>'label' FROM "Triple" WHERE object ? 'label';
  INSERT INTO peer.predicate (iri, label) SELECT * FROM labels;
  ANALYZE peer.term, peer.predicate;
  INSERT INTO peer.triple SELECT t.id, s.id, p.id, o.id FROM "Triple" t JOIN peer.term s ON s.iri = t.subject
    JOIN peer.predicate p ON p.iri = t.predicate JOIN peer.term o ON o.iri = t.object #>> '{}' ORDER BY t.id;
  CREATE INDEX ON peer.triple (subject_id, id) INCLUDE (predicate_id, object_id);
  CREATE INDEX ON peer.triple (predicate_id, id) INCLUDE (subject_id, object_id);
  CREATE INDEX ON peer.triple (object_id, id);
  ALTER TABLE peer.triple ADD FOREIGN KEY (subject_id) REFERENCES peer.term,
    ADD FOREIGN KEY (predicate_id) REFERENCES peer.predicate, ADD FOREIGN KEY (object_id) REFERENCES peer.term;
  CREATE FUNCTION peer.references(iris text[]) RETURNS SETOF peer.term LANGUAGE sql STABLE
    AS 'SELECT term.* FROM unnest(iris) WITH ORDINALITY AS wanted (iri, place) JOIN peer.term USING (iri) ORDER BY place'`;

/** Fills its tables from the one graph that the database holds. */
export async function fillPeerTables(database: pg.Client, labels: Map<string, string>): Promise<void> {
  await database.query('CREATE TEMP TABLE labels AS SELECT * FROM unnest($1::text[], $2::text[]) AS one (iri, label)', [
    [...labels.keys()],
    [...labels.values()],
  ]);
  await database.query(TABLES);
  await database.query('VACUUM ANALYZE peer.term, peer.predicate, peer.triple');
}

export interface Peer extends Setup {
  stop(): Promise<unknown>;
}

/** PostGraphile 4 with its settings for production. */
export async function startPostgraphile(databaseUrl: string, workers: number): Promise<Peer> {
  if (!existsSync(PROGRAM))
    execFileSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', 'postgraphile@4.14.1']);
  const port = await freePort();
  const options = `--schema peer --host 127.0.0.1 --port ${port} --cluster-workers ${workers} --simple-collections only
    --disable-query-log --disable-graphiql --disable-default-mutations --no-setof-functions-contain-nulls`;
  const child = spawn(process.execPath, [PROGRAM, '--connection', databaseUrl, ...options.split(/\s+/)], {
    env: { ...process.env, NODE_ENV: 'production', GRAPHILE_TURBO: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const url = `http://127.0.0.1:${port}/graphql`;
  while (!(await fetch(url).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error('PostGraphile ended before it was ready.');
    await setTimeout(100);
  }
  const pids = (): number[] =>
    `${child.pid} ${readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8')}`
      .trim()
      .split(' ')
      .map(Number);
  return {
    targets: [{ url }],
    processes: workers,
    peakMegabytes: () => pids().reduce((sum, pid) => sum + megabytesOf(pid, 'VmHWM'), 0),
    stop: () => (child.kill('SIGINT'), once(child, 'exit')),
  };
}
