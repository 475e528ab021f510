import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Api, csv } from '../support/api.js';
import { correctionsOf, staffGraph, worksFor } from '../support/staff.js';

const [api, other] = await Promise.all([Api.start(), Api.start()]);

const backup = async () => Buffer.from(await (await api.fetch('/backup')).arrayBuffer());
const restore = async (body, replace = true) =>
  (await other.fetch(`/restore?replace=${replace}`, { method: 'POST', body })).json();

const WHOLE = `versions { nodes { number contentHash createdAt triples { nodes { id evidence { nodes { text source { text } } } } } } }
  corrections { nodes { id status summary createdAt } } answers { nodes { id text marks { answerIsRight } } } builds { nodes { id status } }`;

const graph = await staffGraph(api);
await api.change('renameGraphEntity', { graph, entity: 'Bo', label: 'Bo\u2028 "Ek" \\ 李' });
const { id } = await api.ask({ graph, question: 'Where was Ann born?' }, 'id');
await api.mutate('markVerdict', { id, answer: 'Oslo', answerIsRight: true });
await api.build(graph, { sources: [csv('b.csv', worksFor('Cy\u2028Ek', 'Zed\u2029'))] });

it('moves everything to another server, which goes on from there', async () => {
  expect(await restore(await backup(), false)).toEqual({
    graphs: (await api.request('{ graphs { totalCount } }')).graphs.totalCount,
  });
  expect(await other.graph(graph, WHOLE)).toEqual(await api.graph(graph, WHOLE));
  expect(await other.build(graph, { sources: [csv('c.csv', worksFor('Dee', 'Zed'))] })).toMatchObject({
    status: 'SUCCEEDED',
    version: 4,
  });
  expect((await restore(await backup(), false)).errors[0].extensions.code).toBe('GRAPH_EXISTS');
  await restore(await backup());
  await other.change('renameGraphEntity', { graph, entity: 'Ann', label: 'Ann Lee' });
  expect((await other.triples(graph)).join()).toMatch(/^Ann Lee(?!.*Dee)/);
});

it('restores a computed answer', async () => {
  const computed = await api.ask({ graph, question: 'How many people work for Orvane?' }, 'id outcome');
  expect(computed.outcome).toBe('COMPUTED');
  await restore(await backup());
  expect((await other.graph(graph, 'answers { nodes { id outcome } }')).answers.nodes).toContainEqual(computed);
});

it('keeps a revoked key revoked, whichever backups are restored', async () => {
  const create = async (server, name) =>
    (await server.mutate('createApiKey', { name, grants: [{ graph: '*', role: 'READER' }] }, 'secret')).secret;
  const reads = async (secret) => {
    const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };
    const body = JSON.stringify({ query: '{ graphs { totalCount } }' });
    return !(await (await fetch(new URL('/graphql', other.server.url), { method: 'POST', headers, body })).json())
      .errors;
  };
  const own = async () => Buffer.from(await (await other.fetch('/backup')).arrayBuffer());
  const before = await own();
  const [leaked, sound] = [await create(other, 'shop'), await create(other, 'till')];
  const withKeys = await own();
  await other.request('mutation { revokeApiKey(name: "shop") { name } }');
  const namesake = await create(api, 'shop');

  for (const [bytes, expected] of [
    [withKeys, [false, true, false]],
    [before, [false, false, false]],
    [withKeys, [false, true, false]],
    [await backup(), [false, false, true]],
    [withKeys, [false, true, false]],
  ]) {
    expect(await restore(bytes)).toHaveProperty('graphs');
    expect(await Promise.all([leaked, sound, namesake].map(reads))).toEqual(expected);
  }
});

it('takes a sound backup while builds run', async () => {
  const busy = await api.createGraph({ ontology: 'NONE' });
  const builds = await Promise.all(
    [1, 2, 3, 4].map((n) => api.startBuild(busy, { sources: [csv(`${n}.csv`, worksFor(`P${n}`, 'Zed'))] })),
  );
  await restore(await backup());
  for (const build of builds) expect((await other.finished(build)).status).toBe('SUCCEEDED');
  expect([(await other.triples(busy)).length, await other.faults()]).toEqual([4, []]);
});

/** With a checksum that fits. */
function rewritten(bytes, from, to) {
  const lines = String(gunzipSync(bytes)).replace(from, to).split('\n').slice(0, -2);
  return gzipSync([...lines, createHash('sha256').update(lines.join('')).digest('hex'), ''].join('\n'));
}

let kept = 0;
it.each([
  ['cut short', (bytes) => bytes.subarray(0, -100)],
  ['with a flipped bit', (bytes) => bytes.map((byte, at) => (at === 2000 ? byte ^ 1 : byte))],
  ['that is empty', () => ''],
  ['that is another file', () => gzipSync('a,b,c\n')],
  ['that was edited', (bytes) => gzipSync(String(gunzipSync(bytes)).replace('Oslo', 'Rome'))],
  ['of a damaged store', (bytes) => rewritten(bytes, /"label":"Oslo"/g, '"label":"Rome"')],
  ['of a newer release', (bytes) => rewritten(bytes, '"]}', '","9999_future"]}')],
])('refuses a backup %s, and changes nothing', async (_, damage) => {
  await other.createGraph({ name: `kept-${++kept}`, ontology: 'NONE' });
  const before = await other.request('{ graphs { nodes { id name } } }');
  expect((await restore(damage(await backup()))).errors[0].extensions.code).toBe('INVALID_BACKUP');
  expect(await other.request('{ graphs { nodes { id name } } }')).toEqual(before);
});

// Every later release must open this file. Add one for each new format, and change none.
it('opens a backup of the first format', async () => {
  await restore(readFileSync('test/fixtures/stores/0001.backup'));
  expect(await other.faults()).toEqual([]);
  const edited = [
    'Ann Lee | born in | Oslo',
    'Ann Lee | knows | Dee',
    'Ann Lee | works for | Orvane',
    'Tessel | works for | Bo',
  ];
  expect(await other.triples('staff')).toEqual(edited);
  expect(await other.triples('staff', 'version(number: 1)')).toContain('Bo | works for | Tessel');
  expect(await correctionsOf(other, 'staff', 'status: REVERTED', 'action')).toEqual([{ action: 'SWAP' }]);
  expect(
    (await other.graph('staff', 'answers { nodes { text evidenceStands marks { answerIsRight } } }')).answers.nodes,
  ).toEqual([{ text: 'Oslo', evidenceStands: true, marks: [{ answerIsRight: true }] }]);
  await other.build('staff', { sources: [csv('new.csv', worksFor('Zoe', 'Orvane'))] });
  expect(await other.triples('staff')).toEqual([...edited, 'Zoe | works for | Orvane']);
});
