import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parse } from 'graphql';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { Api } from '../support/api.js';

const api = await Api.start();
const JSON_TYPE = { 'content-type': 'application/json' };
const send = (path, init) => fetch(new URL(path, api.server.url), init);

async function overSocket(connectionParams, query) {
  const client = createClient({
    url: api.server.url.replace('http', 'ws'),
    webSocketImpl: WebSocket,
    connectionParams,
    retryAttempts: 0,
  });
  const results = [];
  for await (const result of client.iterate({ query })) results.push(result);
  return results;
}

describe('the key', () => {
  it('is not needed for /health', async () => {
    expect((await send('/health')).status).toBe(200);
  });

  it.each([
    ['/graphql', { method: 'POST', headers: JSON_TYPE, body: '{"query":"{ __typename }"}' }],
    ['/graphql', { method: 'POST', headers: { ...JSON_TYPE, authorization: 'Bearer wrong' }, body: '{' }],
    ['/graphql?query={__typename}', { headers: { accept: 'text/event-stream' } }],
    ['/session', { method: 'POST' }],
    ['/health/../anything', {}],
  ])('is needed for %s', async (path, init) => {
    const response = await send(path, init);
    expect([response.status, await response.json()]).toMatchObject([
      401,
      { errors: [{ extensions: { code: 'UNAUTHENTICATED' } }] },
    ]);
  });

  it.each([{}, { authorization: 'Bearer wrong' }, { headers: null }])(
    'is needed on a WebSocket with %j',
    async (parameters) => {
      await expect(overSocket(parameters, '{ __typename }')).rejects.toMatchObject({ code: 4403 });
    },
  );
});

it.each([
  [JSON_TYPE, '{"query": ', 400],
  [JSON_TYPE, '{}', 400],
  [{ ...JSON_TYPE, accept: 'text/event-stream' }, '{"query": "subscription {"}', 400],
  [{ 'content-type': 'text/plain' }, '{ __typename }', 415],
])('refuses a bad request in JSON with errors', async (headers, body, status) => {
  const response = await send('/graphql', {
    method: 'POST',
    headers: { ...headers, authorization: `Bearer ${api.key}` },
    body,
  });
  expect([response.status, await response.json()]).toMatchObject([
    status,
    { errors: [{ message: expect.any(String) }] },
  ]);
});

it('streams a refinement over graphql-ws and over SSE, and resumes from a cursor', async () => {
  const { startRefinement } = await api.request(
    'mutation { startRefinement(input: {graph: "sample", question: "Where is Telmar Sensors based?"}) { id outcome } }',
  );
  const query = (after = null) =>
    `subscription { event: refinementProgress(id: "${startRefinement.id}", after: ${JSON.stringify(after)}) { cursor round { number } answer { text } } }`;
  const parameters = { Authorization: `Bearer ${api.key}` };
  const events = (await overSocket(parameters, query())).map(({ data }) => data.event);
  expect([startRefinement.outcome, events[0].round, events.at(-1).answer]).toEqual([
    'PENDING',
    { number: 1 },
    { text: 'Porto' },
  ]);
  const resumed = [];
  for await (const { event } of api.server.client.subscribe(query(events[0].cursor), {})) resumed.push(event);
  expect(resumed).toEqual(events.slice(1));
});

it('gives errors their code in a subscription', async () => {
  const [{ errors }] = await overSocket(
    { authorization: `Bearer ${api.key}` },
    'subscription { graphBuildProgress(id: "nope") { cursor } }',
  );
  expect(errors[0].extensions).toEqual({ code: 'BUILD_NOT_FOUND' });
});

describe('as a subgraph', () => {
  it('has a printed schema that is current, and composes with another', async () => {
    const { buildSubgraph } = await import('../../src/api/schema.js');
    expect(readFileSync('schema/subgraph.graphql', 'utf8')).toBe(buildSubgraph().sdl);
    const other = `extend schema @link(url: "https://specs.apollo.dev/federation/v2.9", import: ["@key"])
      type Query { supplier: GraphEntity }
      type GraphEntity @key(fields: "graphName iri") { graphName: String! iri: String! rating: Int }`;
    const { composeServices } = createRequire(import.meta.url)('@apollo/composition');
    const { _service } = await api.request('{ _service { sdl } }');
    const services = [_service.sdl, other].map((sdl, at) => ({
      name: `s${at}`,
      url: 'http://127.0.0.1',
      typeDefs: parse(sdl),
    }));
    expect(composeServices(services).errors).toBeUndefined();
  });

  it('resolves every kind of key, and gives null for an unknown one', async () => {
    const { head, corrections } = await api.graph(
      'sample',
      'head { entity(label: "Bergen") { id iri triples { nodes { id } } } } corrections { nodes { id } }',
    );
    const keys = [
      ['GraphEntity', { id: head.entity.id }],
      ['GraphEntity', { graphName: 'sample', iri: head.entity.iri }],
      ['Triple', head.entity.triples.nodes[0]],
      ['GraphCorrection', corrections.nodes[0]],
      ['KnowledgeGraph', { name: 'sample' }],
      ['GraphAnswer', await api.ask({ graph: 'sample', question: 'Who?' }, 'id')],
      ['GraphBuild', { id: await api.startBuild('sample', { removeSources: ['none'] }) }],
    ];
    const resolve = async (change) => {
      const references = keys.map(([__typename, key]) => ({
        __typename,
        ...Object.fromEntries(Object.entries(key).map(([name, value]) => [name, change(value)])),
      }));
      return (
        await api.request(
          'query ($references: [_Any!]!) { _entities(representations: $references) { __typename ... on GraphEntity { label } } }',
          { references },
        )
      )._entities;
    };
    expect(await resolve(String)).toEqual(
      keys.map(([__typename]) => ({ __typename, ...(__typename === 'GraphEntity' && { label: 'Bergen' }) })),
    );
    expect(await resolve(() => 'unknown')).toEqual(keys.map(() => null));
  });
});

it('runs compiled operations as the reference executor does', async () => {
  const text = '`${process.exit()}\\u2028"\'*/ </script>';
  const query = `query ($no: Boolean = false, $constructor: Int = 2) {
    constructor: graph(name: "sample") { toString: name ...Facts @skip(if: $no) }
    none: graph(name: ${JSON.stringify(text)}) { name }
    failing: graph(name: "sample") { published { entity(iri: "a", label: "b") { label } } } }
    fragment Facts on KnowledgeGraph { published { triples(first: $constructor) { totalCount pageInfo { endCursor }
      edges { cursor node { object { __typename ... on GraphEntity { label } ... on GraphLiteral { value } } } } } } }`;
  const send = async (accept, body) =>
    (
      await api.fetch('/graphql', {
        method: 'POST',
        headers: { 'content-type': 'application/json', accept },
        body: JSON.stringify(body),
      })
    ).text();
  const streamed = /^data: (.+)$/m.exec(await send('text/event-stream', { query }))[1];
  expect(JSON.parse(await send('application/json', { query }))).toEqual(JSON.parse(streamed));
  expect(JSON.parse(streamed)).toMatchObject({ data: { none: null }, errors: [{ locations: [{ line: 4 }] }] });

  const input = { graph: 'sample', question: 'Who?', answers: Array(100_000).fill(1) };
  const bad = {
    query: 'query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { threshold } }',
    variables: { input },
  };
  expect(JSON.parse(await send('application/json', bad)).errors).toHaveLength(51);
});
