import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { ServerProcess } from '../../bench/server.js';
import { Api, csv } from '../support/api.js';

const api = await Api.start({ VOUCHGRAPH_READ_MEMORY: '400' });
const fixture = (name) => readFileSync(`test/fixtures/documents/${name}`);
const upload = async (body) => (await (await api.fetch('/uploads', { method: 'POST', body })).json()).id;
const sourcesOf = async (graph) =>
  (await api.graph(graph, 'head { sources { nodes { name text downloadPath } } }')).head.sources.nodes;

it('builds from uploads, aligns columns with no chat model, and gives the originals back', async () => {
  const graph = await api.createGraph();
  const padded = Buffer.from(`name,colour\nMill A,teal\n${',\n'.repeat(700_000)}`);
  const files = { 'staff.xlsx': fixture('staff.xlsx'), 'wide "ø".csv': padded };
  const sources = await Promise.all(
    Object.entries(files).map(async ([name, bytes]) => ({ name, uploadId: await upload(bytes) })),
  );
  expect((await api.build(graph, { sources })).status).toBe('SUCCEEDED');
  expect(await api.triples(graph)).toEqual(
    expect.arrayContaining(['Ann Lee | date of birth | 1980-04-03', 'Bo Dahl | employer | Orvane Robotics']),
  );
  const stored = await sourcesOf(graph);
  expect(stored[0].text).toContain('Ann Lee\tOrvane Robotics\t1980-04-03');
  for (const { name, downloadPath } of stored) {
    const response = await api.fetch(downloadPath);
    expect(response.headers.get('content-disposition')).toMatch(/^attachment/);
    expect(Buffer.from(await response.arrayBuffer()).equals(files[name])).toBe(true);
  }
});

it('keeps namesakes of a table apart', async () => {
  const graph = await api.createGraph();
  await api.build(graph, { sources: [{ name: 'a.csv', text: 'id,name,born\n1,Ann Lee,1980\n2,Ann Lee,1990' }] });
  expect((await api.graph(graph, 'head { entities(search: "Ann") { totalCount } }')).head.entities.totalCount).toBe(2);
});

it('names each file that cannot be read, builds the rest, and replaces nothing', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  await api.build(graph, { sources: [{ name: 'a.xlsx', base64: fixture('staff.xlsx').toString('base64') }] });
  const before = await api.triples(graph);
  const { problems, status } = await api.build(graph, {
    sources: [
      { name: 'a.xlsx', base64: randomBytes(99).toString('base64') },
      { name: 'scan.pdf', uploadId: await upload(fixture('scanned.pdf')) },
      { name: 'huge.json', uploadId: await upload(`[${'[],'.repeat(8e6)}[]]`) },
      csv('b.csv', 'Zed,,likes,tea,'),
    ],
  });
  expect([status, problems.map(({ source, code }) => `${source} ${code}`)]).toEqual([
    'SUCCEEDED',
    ['a.xlsx UNREADABLE_SOURCE', 'scan.pdf UNREADABLE_SOURCE', 'huge.json LIMIT_EXCEEDED'],
  ]);
  expect(problems[2].message).toMatch(/more than 400 MB of memory/);
  expect(await api.triples(graph)).toEqual([...before, 'Zed | likes | tea']);
});

it('stops a reader at its time limit', async () => {
  await api.server.stop();
  const hurried = new Api(await ServerProcess.start({ VOUCHGRAPH_READ_TIMEOUT: '0.001' }, api.server.folder));
  const { problems } = await hurried.build('sample', { sources: [csv('a.csv', 'a,,p,b,')] });
  await hurried.server.stop();
  api.server = await ServerProcess.start({}, api.server.folder);
  expect(problems[0]).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(/took more than/) });
});

it('refuses an upload that is too large before reading it, a form, an unknown id and a missing key', async () => {
  const headers = { authorization: `Bearer ${api.key}`, 'content-length': 300e6 };
  const response = await new Promise((resolve) =>
    request(new URL('/uploads', api.server.url), { method: 'POST', headers }, resolve).flushHeaders(),
  );
  expect(response.statusCode).toBe(413);
  response.destroy();
  const form = new FormData();
  form.set('file', 'x');
  expect((await api.fetch('/uploads', { method: 'POST', body: form })).status).toBe(400);
  await expect(api.startBuild('sample', { sources: [{ name: 'a.csv', uploadId: 'x' }] })).rejects.toMatchObject({
    code: 'UPLOAD_NOT_FOUND',
  });
  for (const path of ['/uploads', '/sources/x', '/graphs/sample/exports/csv', '/graphs/sample/sparql'])
    expect((await fetch(new URL(path, api.server.url))).status).toBe(401);
  expect((await api.fetch('/sources/x')).status).toBe(404);
});
