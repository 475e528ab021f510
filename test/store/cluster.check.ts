// Needs PostgreSQL's programs: npm run test:postgres
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import pg from 'pg';
import { newDatabase, Postgres } from '../../bench/postgres.js';
import { ServerProcess } from '../../bench/server.js';
import { Api, csv, until } from '../support/api.js';
import { allOf, as, codeOf, newKey } from '../support/callers.js';
import { chatServer, document, faithful, never } from '../support/chat-server.js';
import { staffGraph, worksFor } from '../support/staff.js';

const [chat, postgres] = [await chatServer(), await Postgres.start()];
const settings = {
  ...(await newDatabase(postgres.url)),
  VOUCHGRAPH_LLM: 'openai:scripted',
  VOUCHGRAPH_LLM_URL: `${chat.url}/v1`,
  VOUCHGRAPH_LLM_CONCURRENCY: '1',
};
const start = (...command) => ServerProcess.start(settings, undefined, command);
const all = await Promise.all([
  start('serve', '--no-jobs'),
  start('serve', '--no-jobs'),
  start('worker'),
  start('worker'),
]);
const [one, two] = all.map((server) => new Api(server));
afterAll(async () => {
  await Promise.all(all.map((server) => server.remove()));
  postgres.remove();
});
const NAMES = ['Ann', 'Bo', 'Cy', 'Dee', 'Eli', 'Fay'];

it("spreads a build's passages over the workers, and lets another replica follow it", async () => {
  chat.script = async (prompt) => (await until(() => chat.mostOpen === 2), faithful(prompt));
  const graph = await one.createGraph();
  const id = await one.startBuild(graph, { sources: [document(...NAMES)] });
  expect(await two.finished(id)).toMatchObject({ status: 'SUCCEEDED', usage: { llmCalls: 6 } });
  expect([(await two.triples(graph)).length, await one.events(id)]).toEqual([6, await two.events(id)]);
});

it.each([2, 3])('finishes a build when worker %i is killed under it', async (at) => {
  chat.script = never;
  const graph = await one.createGraph();
  const id = await one.startBuild(graph, { sources: [document(...NAMES)] });
  await until(() => chat.open === 2);
  chat.script = faithful;
  // The other worker's call never ends, so it is stopped too, and cleanly.
  await all[at].stop('SIGKILL');
  all[5 - at] = await all[5 - at].restart();
  expect(await two.finished(id)).toMatchObject({ status: 'SUCCEEDED', version: 1, problems: [] });
  expect(await two.triples(graph)).toHaveLength(6);
  all[at] = await all[at].restart();
});

it('cancels a build on whichever workers have it', async () => {
  chat.script = never;
  const id = await one.startBuild(await one.createGraph(), { sources: [document(...NAMES)] });
  await until(() => chat.open === 2);
  await two.request(`mutation { cancelGraphBuild(id: "${id}") { id } }`);
  await until(() => chat.open === 0);
  expect((await one.finished(id)).status).toBe('CANCELLED');
});

it('lands the writes of two replicas in turn', async () => {
  const graph = await one.createGraph({ ontology: 'NONE' });
  const builds = await Promise.all(
    NAMES.map((name, at) =>
      [one, two][at % 2].build(graph, { sources: [csv(`${name}.csv`, worksFor(name, 'Orvane'))] }),
    ),
  );
  expect([builds.map(({ version }) => version).sort(), await two.faults()]).toEqual([[1, 2, 3, 4, 5, 6], []]);
});

it('erases and revokes on every replica', async () => {
  const graph = await staffGraph(one, {}, csv('secret.csv', worksFor('Quixby', 'Orvane')));
  expect(await two.triples(graph, 'version(number: 1)')).toHaveLength(4);
  await one.change('eraseGraphSource', { graph, source: 'secret.csv' });
  expect(await two.triples(graph, 'version(number: 1)')).toHaveLength(3);
  const { name, secret } = await newKey(one, { [graph]: 'EDITOR' });
  const events = as(two, secret)
    .socket()
    .iterate({ query: `subscription { graphCorrections(graph: "${graph}") { kind } }` });
  await events.next();
  await one.request(`mutation { revokeApiKey(name: "${name}") { name } }`);
  expect(codeOf((await allOf(events)).at(-1))).toBe('UNAUTHENTICATED');
});

it('outlasts a crash of the database, with its subscriptions', async () => {
  chat.script = never;
  const graph = await one.createGraph();
  const finished = two.finished(await one.startBuild(graph, { sources: [document(...NAMES)] }));
  await until(() => chat.open === 2);
  postgres.control('stop');
  await until(async () => (await one.fetch('/health')).status === 503);
  await expect(one.graph(graph, 'id')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  chat.script = faithful;
  postgres.control('start');
  expect(await finished).toMatchObject({ status: 'SUCCEEDED', version: 1, problems: [] });
});

it("moves an embedded store to the server, and leaves the database's other tables alone", async () => {
  const embedded = new Api(await ServerProcess.start());
  const graph = await embedded.createGraph();
  await embedded.build(graph, { sources: [csv('a.csv', worksFor('Ann', 'Orvane'))] });
  await embedded.server.stop();
  const other = new pg.Client(settings.VOUCHGRAPH_DATABASE_URL);
  await other.connect();
  await other.query('CREATE TABLE mine AS SELECT 1');
  const move = (...args) =>
    promisify(execFile)(process.execPath, ['dist/main.js', 'move', ...args], {
      env: { ...process.env, ...settings, VOUCHGRAPH_DATA_DIR: embedded.server.folder },
    });
  await expect(move()).rejects.toMatchObject({ stderr: expect.stringContaining('--replace') });
  expect((await move('--replace')).stdout).toContain('Graphs moved: 2.');
  expect((await other.query('SELECT * FROM mine').finally(() => other.end())).rowCount).toBe(1);
  expect(await one.build(graph, { sources: [csv('b.csv', worksFor('Bo', 'Orvane'))] })).toMatchObject({ version: 2 });
  expect(await two.triples(graph)).toHaveLength(2);
  await embedded.server.remove();
});
