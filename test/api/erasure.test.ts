import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Api, csv, until } from '../support/api.js';
import { chatServer, document, faithful } from '../support/chat-server.js';
import { correctionsOf, staffGraph, worksFor } from '../support/staff.js';

const chat = await chatServer();
const api = await Api.start({ VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` });

/** The database's files, and the backup, which shows the values that PostgreSQL has compressed. */
async function placesOf(word) {
  const files = readdirSync(api.server.folder, { recursive: true }).map((path) => join(api.server.folder, path));
  const holding = files.filter(
    (path) =>
      statSync(path, { throwIfNoEntry: false })?.isFile() && new RegExp(word, 'i').test(readFileSync(path, 'latin1')),
  );
  const lines = String(gunzipSync(await (await api.fetch('/backup')).arrayBuffer())).split('\n');
  const pattern = new RegExp(`${word}|${Buffer.from(word).toString('hex')}`, 'i');
  return [...holding, ...lines.filter((line) => pattern.test(line)).map((line) => line.split(' ')[0])];
}

const scrubbed = (graph) =>
  until(async () =>
    (await api.graph(graph, 'erasures { nodes { scrubbedAt } }')).erasures.nodes.every(({ scrubbedAt }) => scrubbedAt),
  );

it('erases a source from every version, answer and file, and keeps what others say', async () => {
  const secret = csv(
    'Xyzzyfile.csv',
    'Orvane,firm,works for,Quixby,person',
    'Quixby,person,born in,Oslo,city',
    worksFor('Ann', 'Orvane'),
  );
  const graph = await staffGraph(api, {}, secret);
  await api.change('renameGraphEntity', {
    graph,
    entity: 'Quixby',
    label: 'Quixby Senior',
    reason: 'Quixby has a son.',
  });
  await api.build(graph, { sources: [{ ...secret, text: `${secret.text}\nQuixby,person,knows,Bo,person` }] });
  const ask = (question) => api.ask({ graph, question, proposer: 'NETWORK' }, 'text');
  expect([await ask('Where was Quixby born?'), await ask('Who does Bo work for?')]).toEqual([
    { text: 'Oslo' },
    { text: 'Tessel' },
  ]);
  const sparql = async () =>
    JSON.stringify(await api.graph(graph, 'version(number: 1) { sparql(query: "SELECT * { ?s ?p ?o }") }'));
  expect(await sparql()).toContain('Quixby');
  await api.change('eraseGraphSource', { graph, source: secret.name, dryRun: true });
  expect(await api.triples(graph)).toHaveLength(6);
  expect(await placesOf('Quixby')).not.toEqual([]);

  expect(await api.change('eraseGraphSource', { graph, source: secret.name, reason: 'Asked for.' })).toMatchObject({
    status: 'SUCCEEDED',
    version: 4,
  });
  await scrubbed(graph);
  for (const number of [1, 2, 3, 4])
    expect(await api.triples(graph, `version(number: ${number})`)).toEqual([
      'Ann | born in | Oslo',
      'Ann | works for | Orvane',
      'Bo | works for | Tessel',
    ]);
  expect(await sparql()).not.toContain('Quixby');
  expect(
    await api.graph(
      graph,
      'answers { nodes { text } } erasures { nodes { version actor reason } } version(number: 3) { consistency { triples validTriples } }',
    ),
  ).toEqual({
    answers: { nodes: [{ text: 'Tessel' }] },
    erasures: { nodes: [{ version: 4, actor: 'admin', reason: 'Asked for.' }] },
    version: { consistency: { triples: 3, validTriples: 3 } },
  });
  expect(await correctionsOf(api, graph, 'action: SWAP', 'summary')).toContainEqual({ summary: null });
  expect([await placesOf('Quixby'), await placesOf('Xyzzyfile'), await api.faults(graph)]).toEqual([[], [], []]);

  expect((await api.change('restoreGraphVersion', { graph, number: 3 })).problems).toMatchObject([
    { code: 'SOURCE_ERASED' },
  ]);
  expect(await api.triples(graph)).toHaveLength(3);
  await expect(api.change('eraseGraphSource', { graph, source: secret.name })).rejects.toMatchObject({
    code: 'SOURCE_NOT_FOUND',
  });
});

it("erases prose that the head no longer has, with the model's replies", async () => {
  chat.script = faithful;
  const graph = await api.createGraph();
  await api.build(graph, { sources: [document('Zorblat'), { ...document('Ann'), name: 'b.md' }] });
  await api.build(graph, { removeSources: ['a.md'] });
  await api.change('eraseGraphSource', { graph, source: 'a.md' });
  await scrubbed(graph);
  expect(await api.triples(graph, 'version(number: 1)')).toEqual(['Annco | founded by | Ann']);
  expect([await placesOf('Zorblat'), await api.faults(graph)]).toEqual([[], []]);
});

it('erases RDF, with the names and types that only it gave', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  const turtle = (name, text) => ({ name, text: `@prefix : <https://example.com/> . ${text}` });
  await api.build(graph, {
    sources: [
      turtle('a.ttl', ':a :knows :b .'),
      turtle(
        'b.ttl',
        ':a a :Plughtype ; <http://www.w3.org/2000/01/rdf-schema#label> "Plughname" ; :knows :Plugh, [ :says "Plughword" ] .',
      ),
    ],
  });
  await api.change('eraseGraphSource', { graph, source: 'b.ttl' });
  await scrubbed(graph);
  expect(await api.triples(graph, 'version(number: 1)')).toEqual(['a | knows | b']);
  expect([await placesOf('Plugh'), await api.faults(graph)]).toEqual([[], []]);
});

it('deletes a graph, and frees its name', async () => {
  const graph = await staffGraph(api, {}, csv('b.csv', worksFor('Wumpus', 'Orvane')));
  await api.ask({ graph, question: 'Who does Wumpus work for?', proposer: 'NETWORK' });
  await api.request(`mutation { deleteGraph(name: "${graph}") }`);
  expect([await api.graph(graph, 'id'), await placesOf('Wumpus')]).toEqual([null, []]);
  await api.createGraph({ name: graph });
  expect(await api.triples(graph)).toEqual([]);
});
