import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { after, before, describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { ServerProcess } from '../../../bench/server.js';
import { compose, subgraphsAt } from '../src/compose.js';
import { startGateway } from '../src/gateway.js';
import { listen } from '../src/listen.js';
import { startNotes } from '../src/notes.js';
import { caller, startApolloGateway, startRecorder } from './support.js';

const vouchgraph = await ServerProcess.start();
const adminKey = vouchgraph.key;
const running = [{ close: () => vouchgraph.remove() }];
async function closeAll() {
  for (const server of running.splice(0).reverse()) await server.close();
}
after(closeAll);

async function keep(start) {
  try {
    running.push(await start());
    return running.at(-1);
  } catch (error) {
    // Hooks do not run when the file fails to load, and Vouchgraph would outlive it.
    await closeAll();
    throw error;
  }
}

const notes = await keep(startNotes);
const toVouchgraph = await keep(() => startRecorder(vouchgraph.url));
const toNotes = await keep(() => startRecorder(notes.url));
const subgraphs = subgraphsAt(toVouchgraph.url, toNotes.url);
const hive = await keep(() => startGateway(compose(subgraphs)));
const apollo = await keep(() => startApolloGateway(subgraphs));

const QUESTION = 'graph: "sample", question: "Who founded Orvane Robotics?"';
const ASK = `{ askGraph(input: { ${QUESTION} }) { text actor } }`;
const REFINE = `mutation { startRefinement(input: { ${QUESTION} }) { id } }`;
const PEOPLE = ['Ann Lee', 'Bo Chen', 'Cy Diaz'];

const codes = ({ errors }) => errors?.map(({ extensions }) => extensions.code);

/** The result of some work, and the Authorization header of each request that it took, by subgraph. */
async function recorded(work) {
  toVouchgraph.requests.length = toNotes.requests.length = 0;
  return { result: await work(), vouchgraph: [...toVouchgraph.requests], notes: [...toNotes.requests] };
}

async function poll(client, field, id, selection, isDone) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(50)) {
    const { work } = await client.data(`query ($id: ID!) { work: ${field}(id: $id) { ${selection} } }`, { id });
    if (isDone(work)) return work;
  }
  assert.fail(`${field} ${id} did not end within a minute.`);
}

const finished = (client, id) =>
  poll(client, 'graphBuild', id, 'status version { number }', ({ status }) => !/QUEUED|RUNNING/.test(status));

let graphs = 0;
async function startBuild(client) {
  const graph = `staff-${++graphs}`;
  const text = ['subject,predicate,object', ...PEOPLE.map((name) => `${name},works for,Orvane`)].join('\n');
  const { startGraphBuild } = await client.data(
    `mutation ($graph: String!, $text: String!) {
      createGraph(input: { name: $graph }) { name }
      startGraphBuild(input: { graph: $graph, sources: [{ name: "people.csv", text: $text }] }) { id }
    }`,
    { graph, text },
  );
  return { graph, id: startGraphBuild.id };
}

async function entities(client, graph, selection) {
  const query = `query ($graph: String!) { graph(name: $graph) { published { entities { nodes { ${selection} } } } } }`;
  return (await client.data(query, { graph })).graph.published.entities.nodes;
}

const addNote = async (client, input, selection = 'id') =>
  (await client.data(`mutation ($input: AddNoteInput!) { addNote(input: $input) { ${selection} } }`, { input }))
    .addNote;

/** A new graph with a note on each person. */
async function notedGraph(client) {
  const { graph, id } = await startBuild(client);
  await finished(client, id);
  const all = await entities(client, graph, 'iri label');
  for (const name of PEOPLE) {
    const { iri } = all.find(({ label }) => label === name);
    await addNote(client, { graphName: graph, iri, text: `Met ${name}` });
  }
  return graph;
}

const notesOf = (graph) => `{ notes(graphName: "${graph}") { text about { label } } }`;

for (const [name, { url }] of Object.entries({ 'Hive Gateway': hive, '@apollo/gateway': apollo })) {
  describe(`behind ${name}`, () => {
    const admin = caller(url, adminKey);
    let unchanged;
    before(async () => (unchanged = await notedGraph(admin)));

    it('answers a question as the caller', async () => {
      assert.deepEqual(await admin.data(ASK), { askGraph: { text: 'Mira Halvorsen', actor: 'admin' } });
    });

    it('builds a graph for a client that polls', async () => {
      const { id } = await startBuild(admin);
      assert.deepEqual(await finished(admin, id), { status: 'SUCCEEDED', version: { number: 1 } });
    });

    it('refines an answer for a client that polls', async () => {
      const { id } = (await admin.data(REFINE)).startRefinement;
      const answer = await poll(admin, 'graphAnswer', id, 'outcome text', ({ outcome }) => outcome !== 'PENDING');
      assert.deepEqual(answer, { outcome: 'ANSWERED', text: 'Mira Halvorsen' });
    });

    it('goes from notes to their entities in one request to each subgraph', async () => {
      assert.deepEqual(await recorded(() => admin.data(notesOf(unchanged))), {
        result: { notes: PEOPLE.map((label) => ({ text: `Met ${label}`, about: { label } })) },
        vouchgraph: [`Bearer ${adminKey}`],
        notes: [undefined],
      });
    });

    it('goes from entities to their notes in one request to each subgraph', async () => {
      const { result, ...requests } = await recorded(() => entities(admin, unchanged, 'label notes { text }'));
      assert.deepEqual(Object.fromEntries(result.map(({ label, notes }) => [label, notes])), {
        ...Object.fromEntries(PEOPLE.map((label) => [label, [{ text: `Met ${label}` }]])),
        Orvane: [],
      });
      assert.deepEqual(requests, { vouchgraph: [`Bearer ${adminKey}`], notes: [undefined] });
    });

    it('keeps both directions across a merge', async () => {
      const graph = await notedGraph(admin);
      const { mergeGraphEntities } = await admin.data(
        'mutation ($input: MergeGraphEntitiesInput!) { mergeGraphEntities(input: $input) { id } }',
        { input: { graph, entities: ['Ann Lee', 'Bo Chen'], reason: 'One person.' } },
      );
      assert.equal((await finished(admin, mergeGraphEntities.id)).status, 'SUCCEEDED');
      const [ann, bo] = (await admin.data(notesOf(graph))).notes;
      assert.deepEqual(ann.about, bo.about);
      const all = await entities(admin, graph, 'label notes { text }');
      const merged = all.find(({ label }) => label === ann.about.label);
      assert.deepEqual(merged.notes, [{ text: 'Met Ann Lee' }, { text: 'Met Bo Chen' }]);
    });

    it('gives no entity for an unknown IRI, and keeps the rest of the batch', async () => {
      const graph = await notedGraph(admin);
      await addNote(admin, { graphName: graph, iri: 'urn:example:nobody', text: 'Lost' });
      const { data } = await admin.send(notesOf(graph));
      assert.deepEqual(
        data.notes.map(({ about }) => about),
        [...PEOPLE.map((label) => ({ label })), null],
      );
    });

    it("keeps an error's code", async () => {
      const result = await admin.send('{ askGraph(input: { graph: "absent", question: "Who?" }) { text } }');
      assert.deepEqual(codes(result), ['GRAPH_NOT_FOUND']);
    });

    for (const [who, key] of Object.entries({ 'no key': undefined, 'a wrong key': 'vg_wrong' })) {
      it(`refuses queries, mutations and references with ${who}`, async () => {
        const stranger = caller(url, key);
        assert.deepEqual(codes(await stranger.send(ASK)), ['UNAUTHENTICATED']);
        assert.deepEqual(codes(await stranger.send(REFINE)), ['UNAUTHENTICATED']);
        const result = await stranger.send(notesOf(unchanged));
        assert.deepEqual(
          result.data.notes.map(({ about }) => about),
          [null, null, null],
        );
        assert.ok(codes(result).includes('UNAUTHENTICATED'));
      });
    }

    it('shares nothing between callers who send the same query at once', async () => {
      const keys = [adminKey, 'vg_wrong', adminKey, undefined];
      const { result, vouchgraph } = await recorded(() => Promise.all(keys.map((key) => caller(url, key).send(ASK))));
      assert.deepEqual(result.map(codes), [undefined, ['UNAUTHENTICATED'], undefined, ['UNAUTHENTICATED']]);
      assert.deepEqual(vouchgraph.sort(), keys.map((key) => key && `Bearer ${key}`).sort());
    });

    it("passes on a reader's identity and role", async () => {
      const keyName = url === hive.url ? 'hive' : 'apollo';
      const { createApiKey } = await admin.data(
        `mutation { createApiKey(input: { name: "${keyName}", grants: [{ graph: "sample", role: READER }] }) { secret } }`,
      );
      const reader = caller(url, createApiKey.secret);
      assert.deepEqual(await reader.data('{ viewer { actor } }'), { viewer: { actor: `key:${keyName}` } });
      assert.deepEqual(await admin.data('{ viewer { actor } }'), { viewer: { actor: 'admin' } });
      const corrections = '{ graph(name: "sample") { corrections { totalCount } } }';
      assert.deepEqual(codes(await reader.send(corrections)), ['FORBIDDEN']);
      assert.ok((await admin.data(corrections)).graph.corrections.totalCount > 0);
    });
  });
}

describe('subscriptions behind Hive Gateway', () => {
  const admin = caller(hive.url, adminKey);
  const BUILD = `subscription ($id: ID!, $after: String) {
    event: graphBuildProgress(id: $id, after: $after) { cursor status }
  }`;

  async function events(query, variables) {
    const all = [];
    for await (const { data, errors } of admin.subscribe(query, variables)) {
      assert.equal(errors, undefined);
      all.push(data.event);
    }
    return all;
  }

  it('follows a build to its end, and replays from a cursor', async () => {
    const { id } = await startBuild(admin);
    const all = await events(BUILD, { id });
    assert.ok(all.length > 1);
    assert.equal(all.at(-1).status, 'SUCCEEDED');
    assert.deepEqual(await events(BUILD, { id, after: all[0].cursor }), all.slice(1));
  });

  it("follows a refinement, with the other subgraph's fields in its events", async () => {
    const { iri } = (await entities(admin, 'sample', 'iri label')).find(({ label }) => label === 'Mira Halvorsen');
    const note = await addNote(admin, { graphName: 'sample', iri, text: 'Speaks in May' }, 'text about { label }');
    assert.deepEqual(note.about, { label: 'Mira Halvorsen' });
    const all = await events(
      `subscription ($id: ID!) {
        event: refinementProgress(id: $id) {
          round { number }
          answer { accepted { term { ... on GraphEntity { label notes { text } } } } }
        }
      }`,
      (await admin.data(REFINE)).startRefinement,
    );
    assert.deepEqual(all[0].round, { number: 1 });
    assert.deepEqual(all.at(-1).answer.accepted, [{ term: { label: 'Mira Halvorsen', notes: [{ text: note.text }] } }]);
  });

  for (const [who, key] of Object.entries({ 'no key': undefined, 'a wrong key': 'vg_wrong' })) {
    it(`refuses a subscriber with ${who}`, async () => {
      const { id } = await startBuild(admin);
      const results = [];
      for await (const result of caller(hive.url, key).subscribe(BUILD, { id })) results.push(result);
      assert.deepEqual(results.map(codes), [['UNAUTHENTICATED']]);
    });
  }
});

describe('Hive Gateway', () => {
  const CORRECTIONS = 'subscription { graphCorrections(graph: "sample") { cursor } }';

  async function gatewayTo(url, test) {
    const gateway = await startGateway(compose(subgraphsAt(url, notes.url)));
    test.after(gateway.close);
    return caller(gateway.url, adminKey);
  }

  it("ends Vouchgraph's subscription when its subscriber leaves", { timeout: 10_000 }, async ({ signal }) => {
    const open = async () =>
      /^vouchgraph_subscriptions (\d+)/m.exec(await (await vouchgraph.fetch('/metrics')).text())[1];
    for await (const { errors } of caller(hive.url, adminKey).subscribe(CORRECTIONS)) {
      assert.deepEqual([errors, await open()], [undefined, '1']);
      await setTimeout(200);
      break;
    }
    while ((await open()) !== '0') await setTimeout(50, undefined, { signal });
  });

  it('keeps a character whole when an event arrives in two parts', async (test) => {
    const bytes = Buffer.from('event: next\ndata: {"data":{"graphCorrections":{"cursor":"Tromsø"}}}\n\n');
    const cut = bytes.indexOf('ø') + 1;
    const subgraph = await listen(async (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(bytes.subarray(0, cut));
      response.end(await setTimeout(100, bytes.subarray(cut)));
    });
    test.after(subgraph.close);
    const { value } = await (await gatewayTo(subgraph.url, test)).subscribe(CORRECTIONS).next();
    assert.equal(value.data.graphCorrections.cursor, 'Tromsø');
  });

  it('says so when a subgraph does not answer', async (test) => {
    const subgraph = await listen((_request, response) => response.destroy());
    test.after(subgraph.close);
    assert.deepEqual(codes(await (await gatewayTo(subgraph.url, test)).send(ASK)), ['UNAVAILABLE']);
  });

  it("refuses a form, which another site's page could post", async () => {
    const body = new URLSearchParams({ query: '{ notes(graphName: "sample") { text } }' });
    assert.equal((await fetch(hive.url, { method: 'POST', body })).status, 403);
  });
});

describe('a public contract', () => {
  const mutations = async ({ url }) =>
    (await caller(url).data('{ __type(name: "Mutation") { fields { name } } }')).__type.fields.map(({ name }) => name);

  it('leaves out the tagged fields, and still answers', async (test) => {
    const contract = await startGateway(compose(subgraphs, ['editor', 'admin']));
    test.after(contract.close);
    const admin = caller(contract.url, adminKey);
    assert.equal((await admin.data(ASK)).askGraph.text, 'Mira Halvorsen');
    assert.ok((await mutations(hive)).includes('deleteGraph'));
    assert.deepEqual(
      (await mutations(contract)).filter((name) => ['deleteGraph', 'startGraphBuild', 'addNote'].includes(name)),
      ['addNote'],
    );
    assert.deepEqual(codes(await admin.send('mutation { deleteGraph(name: "absent") }')), [
      'GRAPHQL_VALIDATION_FAILED',
    ]);
  });
});

describe('the start command', () => {
  const MAIN = ['--import', 'tsx', 'src/main.ts'];
  const settings = { VOUCHGRAPH_URL: new URL(vouchgraph.url).origin, GATEWAY_PORT: '0', GATEWAY_EXCLUDE_TAGS: '' };
  const envWith = (changes = {}) => ({ ...process.env, ...settings, ...changes });

  it('prints a request that reads from both subgraphs, and stops on Ctrl-C', { timeout: 60_000 }, async (test) => {
    const child = spawn(process.execPath, MAIN, { env: envWith(), stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    test.after(() => child.kill('SIGKILL'));
    let output = '';
    for await (const chunk of child.stdout) if (/^curl .*\n/m.test((output += chunk))) break;
    const [, url, body] = /^curl -s (\S+) .* -d '(.*)'$/m.exec(output);
    const { label, notes } = (await caller(url, adminKey).data(JSON.parse(body).query)).graph.published.entity;
    assert.deepEqual({ label, notes }, { label: 'Bergen', notes: [] });
    child.kill('SIGINT');
    assert.deepEqual(await closed, [0, null]);
  });

  for (const [fault, changes, message] of [
    ['an address that is no URL', { VOUCHGRAPH_URL: 'nowhere' }, /^No Vouchgraph answers at nowhere\./],
    ['a port in use', { GATEWAY_PORT: new URL(hive.url).port }, /^The gateway cannot listen .*EADDRINUSE/],
    ['a mistyped tag', { GATEWAY_EXCLUDE_TAGS: 'editor,admn' }, /^No field has the tag "admn"\./],
  ]) {
    it(`explains ${fault}`, () => {
      const { status, stderr } = spawnSync(process.execPath, MAIN, { env: envWith(changes), timeout: 60_000 });
      assert.match(String(stderr), message);
      assert.equal(status, 1);
    });
  }
});
