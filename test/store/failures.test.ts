import { rmSync } from 'node:fs';
import { jest } from '@jest/globals';
import pg from 'pg';
import { newFolder } from '../../bench/server.js';
import { BuildRun } from '../../src/jobs/build-run.js';
import { Builder } from '../../src/jobs/builder.js';
import { readSources } from '../../src/jobs/read-sources.js';
import { commitVersion } from '../../src/jobs/version/commit.js';
import { readSettings } from '../../src/runtime/settings.js';
import { checkGraph } from '../../src/store/check.js';
import { Store } from '../../src/store/store.js';
import { Turn } from '../../src/store/turn.js';
import { csv } from '../support/api.js';
import { placeIn } from '../support/database.js';
import { realEncoder } from '../support/encoder.js';
import { worksFor } from '../support/staff.js';

const folder = newFolder();
const store = await Store.open(await placeIn(folder));
afterAll(async () => {
  await store.close();
  rmSync(folder, { recursive: true });
});
const services = { store, onnx: (await realEncoder()).onnx, readLimits: readSettings({}).readLimits };
const builder = new Builder(services);

class Injected extends Error {}

/** Fails the n-th write of some work, and each one after it, as a crash would. Returns whether the work got that far. */
async function failing(step, work) {
  const { query } = pg.Client.prototype;
  let writes = 0;
  const spy = jest.spyOn(pg.Client.prototype, 'query').mockImplementation(function (config, ...rest) {
    const sql = config.text ?? config;
    if (!/^\s*(INSERT|UPDATE|DELETE|COMMIT)/.test(sql) || ++writes < step) return query.call(this, config, ...rest);
    const failure = (sql === 'COMMIT' ? query.call(this, 'ROLLBACK') : Promise.resolve()).then(() =>
      Promise.reject(new Injected('injected')),
    );
    return typeof rest.at(-1) === 'function' ? void failure.catch(rest.at(-1)) : failure;
  });
  try {
    await work().catch((error) => expect([writes >= step, error]).toEqual([true, error]));
  } finally {
    spy.mockRestore();
  }
  return writes >= step;
}

/** Returns the step that commits it, which may be run again. */
async function prepared(build) {
  await store.builds.begin(build.id);
  const run = new BuildRun(build, services, new AbortController().signal);
  const read = await readSources(run);
  return () => commitVersion(run, read);
}

const sent = (graph, { name, text }) => builder.start({ graph, sources: [{ name, bytes: Buffer.from(text) }] }, 'test');
const changed = (graph, change) =>
  builder.change({ graph }, 'test', async (found) => ({ reason: 'Checked.', ...(await change(found)) }));

async function contentOf(name) {
  const graph = await store.graphs.require(name);
  store.forget(graph.id);
  const versions = [];
  for (const { number, contentHash } of await store.graphs.versions(graph.id).find(undefined, 100)) {
    const { snapshot } = await store.states.at(graph, number);
    const sources = await store.sources.all({ graphId: graph.id, number });
    versions.push([number, contentHash, snapshot.keys, snapshot.entities, sources.map((source) => source.name)]);
  }
  const statuses = await store.corrections.counts(graph, {}, 'STATUS');
  return { head: graph.head, versions, statuses, faults: (await checkGraph(store.database.pool, graph)).faults };
}

const WRITES = {
  'a new revision': async (graph) => prepared(await sent(graph, csv('b.csv', worksFor('Cy', 'Orvane')))),
  'an edit': async (graph) =>
    prepared(await changed(graph, () => ({ kind: 'RENAME', entity: 'Ann', label: 'Ann Lee' }))),
  'a revert': async (graph) =>
    prepared(
      await changed(graph, async (found) => ({
        kind: 'REVERT',
        corrections: [(await store.corrections.list(found, {}).find(0, 1))[0].id],
      })),
    ),
  'a merge': async (graph) => prepared(await changed(graph, () => ({ kind: 'MERGE', entities: ['Ann', 'Bo'] }))),
  'an erasure': async (graph) => prepared(await changed(graph, () => ({ kind: 'ERASE', source: 'b.csv' }))),
  'a discard': async (graph) => async () =>
    (await Turn.take(store.database, (await store.graphs.require(graph)).id)).discardDrafts(),
};

it.each(Object.keys(WRITES))('leaves the old version or the new one, whichever write of %s fails', async (kind) => {
  const { name } = await builder.createGraph(kind.replaceAll(' ', '-'), 'NONE', 'test', { review: true });
  for (const file of [csv('a.csv', worksFor('Ann', 'Orvane')), csv('b.csv', worksFor('Bo', 'Tessel'))])
    await (
      await prepared(await sent(name, file))
    )();
  await (
    await prepared(
      await changed(name, () => ({ kind: 'ADD', triple: { subject: 'Ann', predicate: 'knows', object: 'Bo' } })),
    )
  )();
  const [old, write] = [await contentOf(name), await WRITES[kind](name)];

  // An attempt clears what the last one staged, so those writes are failed too.
  const seen = [];
  while (await failing(seen.length + 1, write)) seen.push(await contentOf(name));
  const made = await contentOf(name);
  expect(seen.length).toBeGreaterThan(5);
  expect([old.faults, made.faults, made.head === old.head]).toEqual([[], [], false]);
  for (const content of seen) expect(content).toEqual(content.head === old.head ? old : made);
});
