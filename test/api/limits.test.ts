import { auditServer } from 'graphql-http';
import { Api, until } from '../support/api.js';
import { allOf, as, codeOf, newKey } from '../support/callers.js';
import { chatServer, document, faithful } from '../support/chat-server.js';

const chat = await chatServer();
const api = await Api.start({
  VOUCHGRAPH_LLM: 'openai:scripted',
  VOUCHGRAPH_LLM_URL: `${chat.url}/v1`,
  VOUCHGRAPH_LLM_CONCURRENCY: '1',
  VOUCHGRAPH_RATE_LIMIT: '300',
  VOUCHGRAPH_MAX_REQUESTS: '70',
  VOUCHGRAPH_MAX_SUBSCRIPTIONS: '2',
  VOUCHGRAPH_CORS_ORIGINS: 'https://App.example.com/',
  VOUCHGRAPH_LOG_LEVEL: 'info',
});
const newCaller = async (more?) => as(api, (await newKey(api, { '*': 'EDITOR' }, more)).secret);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join(' ');
const inEntity = (selection) => `{ graph(name: "sample") { published { entity(label: "Bergen") { ${selection} } } } }`;
const ASK_LLM =
  '{ askGraph(input: {graph: "sample", question: "Who founded Orvane Robotics?", proposer: LLM, maxRounds: 1}) { outcome } }';

it.each([
  ['depth', inEntity(`${times(9, () => 'triples(first: 1) { nodes { subject {')} id ${'}}}'.repeat(9)}`)],
  ['aliases', `{ ${times(501, (at) => `a${at}: __typename`)} }`],
  ['fields', `{ ${times(2000, () => '__typename')} }`],
  [
    'fields',
    `{ ...F0 } ${times(60, (at) => `fragment F${at} on Query { ...F${at + 1} ...F${at + 1} }`)} fragment F60 on Query { __typename }`,
  ],
  [
    'cost',
    `query ($n: Int = 1000) ${inEntity('triples(first: $n) { nodes { subject { triples(first: $n) { nodes { id iri } } } } }')}`,
  ],
  ['cost', `{ ${times(201, (at) => `a${at}: askGraph(input: {graph: "sample", question: "Who?"}) { id }`)} }`],
  ['nested', `{ ${'a { '.repeat(20_000)} b ${'}'.repeat(20_000)} }`],
  ['tokens', `{ a(b: [${'1 '.repeat(100_000)}]) }`],
])('refuses an operation for its %s on each transport', async (what, query) => {
  const caller = await newCaller();
  const errors = [{ message: expect.stringContaining(what), extensions: { code: 'LIMIT_EXCEEDED' } }];
  expect(await caller.request(query)).toEqual({ errors });
  expect(await (await caller.post(query, {}, { accept: 'text/event-stream' })).json()).toEqual({ errors });
  await expect(allOf(caller.socket().iterate({ query }))).rejects.toEqual(errors);
});

it("limits each key's rate", async () => {
  const [caller, other] = [await newCaller(), await newCaller()];
  for (let sent = 0; sent < 300; sent++) expect((await caller.request('{ __typename }')).errors).toBeUndefined();
  const refused = await caller.post('{ __typename }');
  expect([refused.status, Number(refused.headers.get('retry-after')) > 0, codeOf(await refused.json())]).toEqual([
    429,
    true,
    'RATE_LIMITED',
  ]);
  expect(codeOf((await allOf(caller.socket().iterate({ query: '{ __typename }' })))[0])).toBe('RATE_LIMITED');
  expect((await other.post('{ __typename }')).status).toBe(200);
});

it("limits each key's subscriptions", async () => {
  const socket = (await newCaller()).socket();
  const follow = () => socket.iterate({ query: 'subscription { graphCorrections(graph: "sample") { kind } }' });
  const open = [follow(), follow()];
  await Promise.all(open.map((events) => events.next()));
  expect(codeOf((await follow().next()).value)).toBe('LIMIT_EXCEEDED');
  await open[0].return();
  await until(async () => !codeOf((await follow().next()).value));
  await socket.dispose();
});

it("limits each key's tokens", async () => {
  chat.script = faithful;
  const [caller, graph] = [await newCaller({ dailyTokens: 30 }), await api.createGraph()];
  const { data } = await caller.request(
    'mutation ($input: StartGraphBuildInput!) { startGraphBuild(input: $input) { id } }',
    { input: { graph, sources: [document('Ann', 'Bo', 'Cy')] } },
  );
  expect(await api.finished(data.startGraphBuild.id)).toMatchObject({
    usage: { llmCalls: 2 },
    problems: [{ code: 'TOKENS_SPENT' }],
  });
  expect(codeOf(await caller.request(ASK_LLM))).toBe('TOKENS_SPENT');
  expect((await caller.request(ASK_LLM.replace('LLM', 'AUTO'))).data.askGraph.outcome).toBe('ANSWERED');
});

it('lets only the named origins read replies', async () => {
  const allowed = async (origin) =>
    (
      await as(api).fetch('/graphql', {
        method: 'OPTIONS',
        headers: { origin, 'access-control-request-method': 'POST' },
      })
    ).headers.get('access-control-allow-origin');
  expect([await allowed('https://app.example.com'), await allowed('https://other.example.com')]).toEqual([
    'https://app.example.com',
    null,
  ]);
});

it("passes every MUST of graphql-http's audit", async () => {
  const caller = await newCaller();
  const results = await auditServer({ url: api.server.url, fetchFn: caller.fetch });
  const missed = results.filter(({ status }) => status !== 'ok').map(({ name }) => name);
  expect(results.length).toBeGreaterThan(50);
  expect(missed).toEqual(
    Array(3).fill(expect.stringMatching(/^SHOULD use .*200.* failure when accepting application\/json$/)),
  );
});

it('logs and counts requests, with no key and no text of theirs', async () => {
  const { secret, name } = await newKey(api, { '*': 'READER' });
  const response = await as(api, secret).fetch('/graphs/sample/sparql?query=ASK{?s ?p "Plugh"}', {
    headers: { 'x-request-id': 'trace-1' },
  });
  expect(response.headers.get('x-request-id')).toBe('trace-1');
  const lines = () =>
    api.server.logs
      .join('')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  await until(() => api.server.logs.join('').includes('trace-1'));
  expect(lines()).toContainEqual(
    expect.objectContaining({
      requestId: 'trace-1',
      route: '/graphs/:graph/sparql',
      status: 200,
      actor: `key:${name}`,
    }),
  );
  expect(JSON.stringify(lines())).not.toMatch(/Plugh|Annco|vgk?_/);
  expect(await (await as(api, secret).fetch('/metrics')).text()).toMatch(
    /vouchgraph_request_seconds_count\{route="\/graphs\/:graph\/sparql",status="200"\} 1\n[^]*vouchgraph_jobs_waiting 0/,
  );
});

it('sheds work when it has too much, and finishes what it has before it stops', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  chat.script = () => held.then(() => 'Mira Halvorsen');
  const caller = await newCaller();
  const statuses = [];
  const asked = Array.from({ length: 75 }, () =>
    caller.post(ASK_LLM).then(async (response) => (statuses.push(response.status), response.json())),
  );
  await until(() => statuses.length === 5);
  expect([statuses, (await api.fetch('/health')).status]).toEqual([Array(5).fill(503), 200]);

  const stopped = api.server.stop();
  await until(async () => (await api.fetch('/health')).status === 503);
  expect((await api.fetch('/health/live')).status).toBe(200);
  release();
  const results = (await Promise.all(asked)).map((result) => codeOf(result) ?? result.data.askGraph.outcome);
  expect([results.sort(), await stopped]).toEqual([[...Array(70).fill('ANSWERED'), ...Array(5).fill('OVERLOADED')], 0]);
});
