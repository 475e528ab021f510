import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

const sqlOf = (name) => readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8');

it("moves a build's tokens to its stages", async () => {
  const database = new PGlite();
  await database.exec(`${sqlOf('0001_init')}
    INSERT INTO "Graph" (id, name) VALUES ('g', 'g');
    INSERT INTO "Build" (id, "graphId", actor, "usesChatModel", "llmCalls", "promptTokens", "completionTokens")
    VALUES ('paid', 'g', 'admin', true, 2, 30, 7), ('free', 'g', 'admin', true, 0, 0, 0);`);
  await database.exec(sqlOf('0002_cost_and_readings'));
  expect((await database.query('SELECT * FROM "BuildUsage"')).rows).toMatchObject([
    { buildId: 'paid', stage: 'EXTRACT', llmCalls: 2, promptTokens: 30, completionTokens: 7 },
  ]);
  await database.close();
});

it("moves a source's bytes to a file", async () => {
  const database = new PGlite();
  await database.exec(`${sqlOf('0001_init')} ${sqlOf('0002_cost_and_readings')}
    INSERT INTO "Graph" (id, name) VALUES ('g', 'g');
    INSERT INTO "Build" (id, "graphId", actor, "usesChatModel") VALUES ('b', 'g', 'admin', true);
    INSERT INTO "Source" (id, "graphId", "buildId", name, digest) VALUES ('s', 'g', 'b', 'a.txt', 'd');
    INSERT INTO "SourcePiece" VALUES ('s', 0, 'Ann'); ${sqlOf('0003_files')}`);
  const sql = `SELECT name, encode(bytes, 'escape') AS text FROM "Source" JOIN "FilePiece" USING ("fileId")`;
  expect((await database.query(sql)).rows).toEqual([{ name: 'a.txt', text: 'Ann' }]);
  await database.close();
});
