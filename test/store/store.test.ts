import { readFileSync, rmSync } from 'node:fs';
import { newFolder } from '../../bench/server.js';
import { applyMigrations, migrationNames } from '../../src/store/migrate.js';
import { ModelMemory } from '../../src/store/model-memory.js';
import { Store } from '../../src/store/store.js';
import { Turn, TurnLost } from '../../src/store/turn.js';
import { placeIn } from '../support/database.js';

const folder = newFolder();
const store = await Store.open(await placeIn(folder));
afterAll(async () => {
  await store.close();
  rmSync(folder, { recursive: true });
});

const newGraph = (name) => store.graphs.create(name, '{"open":true,"types":[],"predicates":[]}', 'test');
const entity = (label) =>
  JSON.stringify([
    {
      digest: label,
      iri: label,
      serial: 1,
      label,
      aliases: [],
      types: [],
      formerIris: [],
      mentions: [],
      tallies: [],
      degree: 0,
    },
  ]);
const labels = async (graph, number) =>
  (await store.states.at(graph, number)).snapshot.entities.map(({ label }) => label);

async function commit(turn, finish = async () => {}) {
  const { graphId, number, createdAt, ...version } = await store.graphs.version(turn.graph.id, 0);
  await turn.commit({ version, minted: 0 }, finish);
}

(store.database.embedded ? it : it.skip)('syncs each commit to disk', async () => {
  const before = await store.database.embedded.syncCount();
  for (const name of ['s1', 's2', 's3']) await newGraph(name);
  expect((await store.database.embedded.syncCount()) - before).toBeGreaterThanOrEqual(3);
});

it('lets only the last writer to take a turn write, and clears what the other staged', async () => {
  const graph = await newGraph('race');
  const loser = await Turn.take(store.database, graph.id);
  await loser.add('Entity', entity('lost'));
  const winner = await Turn.take(store.database, graph.id);
  await winner.add('Entity', entity('won'));
  await expect(loser.add('Entity', entity('late'))).rejects.toThrow(TurnLost);
  await expect(commit(loser)).rejects.toThrow(TurnLost);
  await commit(winner);
  expect([await labels(graph, 0), await labels(graph, 1)]).toEqual([[], ['won']]);
});

it('undoes the removals of a commit that failed', async () => {
  const graph = await newGraph('veto');
  const first = await Turn.take(store.database, graph.id);
  await first.add('Entity', entity('kept'));
  await commit(first);
  const failed = await Turn.take(store.database, graph.id);
  await failed.remove('Entity', [(await store.database.prisma.entity.findFirst({ where: { graphId: graph.id } })).id]);
  await expect(commit(failed, () => Promise.reject(new Error('veto')))).rejects.toThrow('veto');
  expect((await store.graphs.find('veto')).head).toBe(1);
  await commit(await Turn.take(store.database, graph.id));
  expect(await labels(graph, 2)).toEqual(['kept']);
});

it('leaves no listener behind a subscriber that goes away', async () => {
  const followers = Array.from({ length: 100 }, () =>
    store.signals.follow('idle', async () => ({ events: [], ended: false })),
  );
  const waiting = followers.map((follower) => follower.next());
  expect(store.signals.listenerCount('idle')).toBe(100);
  await Promise.all([...followers.map((follower) => follower.return()), ...waiting]);
  expect(store.signals.listenerCount('idle')).toBe(0);
});

it('deletes an upload that no build has used for a day', async () => {
  const { fileId } = await store.files.keep([Buffer.from('a')], 'me');
  await store.files.sweep();
  expect(await store.files.upload(fileId, 'me')).toMatchObject({ fileId });
  await store.files.sweep(Date.now() + 25 * 3600 * 1000);
  await expect(store.files.upload(fileId, 'me')).rejects.toMatchObject({ code: 'UPLOAD_NOT_FOUND' });
});

it("gives no encoder another's embeddings", async () => {
  const memory = new ModelMemory(store.database, (await newGraph('vectors')).id);
  await memory.keepVectors('old', ['Ann'], [Float32Array.of(1)]);
  expect([(await memory.vectors('old', ['Ann']))[0][0], await memory.vectors('new', ['Ann'])]).toEqual([
    1,
    [undefined],
  ]);
});

// PGlite would let this pass.
it('has no migration that adds a value to an enum, which a restore on PostgreSQL 15 could not use', async () => {
  for (const name of await migrationNames())
    expect(readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8')).not.toMatch(/ADD VALUE/i);
});

it('migrates once, and refuses a store from a newer release', async () => {
  const { pool } = store.database;
  const migrate = async () => applyMigrations(pool, await migrationNames());
  await migrate();
  await pool.query("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_future')");
  await expect(migrate()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
});
