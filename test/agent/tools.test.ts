import { execFile } from 'node:child_process';
import { inspect, promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { VouchgraphRetriever, vouchgraphTools } from '../../src/langchain/index.js';
import { Api, csv, until } from '../support/api.js';
import { as, newKey } from '../support/callers.js';
import { chatServer, faithful } from '../support/chat-server.js';

const RATE_LIMIT = 80;
const chat = await chatServer();
const api = await Api.start({
  VOUCHGRAPH_RATE_LIMIT: String(RATE_LIMIT),
  VOUCHGRAPH_LLM: 'openai:scripted',
  VOUCHGRAPH_LLM_URL: `${chat.url}/v1`,
});
const { url } = api.server;
const keyFor = async (grants) => (await newKey(api, grants)).secret;

const FOUNDER = 'Who founded Orvane Robotics?';
const FOUNDED = {
  subject: 'Orvane Robotics',
  predicate: 'founded by',
  object: 'Mira Halvorsen',
  quotes: [{ text: 'Mira Halvorsen started Orvane Robotics in a boathouse in 2011.', source: 'companies.csv' }],
};

const TRANSPORTS = {
  HTTP: (key) =>
    new StreamableHTTPClientTransport(new URL('/mcp', url), {
      requestInit: { headers: { authorization: `Bearer ${key}` } },
    }),
  stdio: (key) =>
    new StdioClientTransport({
      command: process.execPath,
      args: ['dist/main.js', 'mcp'],
      env: { VOUCHGRAPH_URL: url, VOUCHGRAPH_KEY: key, VOUCHGRAPH_DATA_DIR: api.server.folder },
    }),
};

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(transport, key, mode = 'legacy') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  clients.push(client);
  await client.connect(TRANSPORTS[transport](key));
  // Once it has the list, the client checks each result against its schema.
  const { tools } = await client.listTools();
  const send = (name, input, options?) => client.callTool({ name, arguments: input }, options);
  return {
    tools,
    async call(name, input = {}, options?) {
      const { isError, content, structuredContent } = await send(name, input, options);
      expect({ isError, text: content[0].text }).toEqual({ isError: false, text: JSON.stringify(structuredContent) });
      return structuredContent;
    },
    async failure(name, input) {
      const { isError, content } = await send(name, input);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}

describe.each([
  ['HTTP', 'legacy'],
  ['HTTP', 'auto'],
  ['stdio', 'legacy'],
])('the official client over %s, negotiating as %s', (transport, mode) => {
  const [graph, drafts] = [`own-${transport}-${mode}`, `drafts-${transport}-${mode}`];
  let mcp;
  beforeAll(async () => {
    await api.createGraph({ name: drafts, review: true });
    mcp = await connect(transport, await keyFor({ sample: 'READER', [graph]: 'ADMIN', [drafts]: 'EDITOR' }), mode);
  });

  it('lists the tools, of which one writes, and the graphs that the key may read', async () => {
    expect(mcp.tools.map(({ name }) => name).join(' ')).toBe(
      'list_graphs ask verify_text verify_answers search explain_fact add_document wait_for_build',
    );
    expect(mcp.tools.filter(({ annotations }) => !annotations.readOnlyHint)).toMatchObject([{ name: 'add_document' }]);
    expect((await mcp.call('list_graphs')).graphs).toEqual([
      { name: drafts, version: 0, facts: 0 },
      { name: 'sample', version: 1, facts: 21 },
    ]);
  });

  it('answers with quotes, and refuses with a reason', async () => {
    expect(await mcp.call('ask', { graph: 'sample', question: FOUNDER })).toMatchObject({
      summary: expect.stringMatching(/^VERIFIED/),
      answer: 'Mira Halvorsen',
      evidence: [FOUNDED],
      version: 1,
    });
    expect(await mcp.call('ask', { graph: 'sample', question: 'Who founded Zzyzx?' })).toMatchObject({
      summary: expect.stringMatching(/^NO VERIFIED ANSWER/),
      answer: null,
      reason: expect.any(String),
      evidence: [],
    });
  });

  it('verifies answers, and shows no evidence for a flagged one', async () => {
    const answers = ['Mira Halvorsen', 'Daniel Okafor', 'Zzyzx'];
    expect(await mcp.call('verify_answers', { graph: 'sample', question: FOUNDER, answers })).toMatchObject({
      summary: expect.stringMatching(/^NOT VERIFIED: the graph supports 1 of 3/),
      verified: false,
      verdicts: [{ status: 'SUPPORTED' }, { status: 'FLAGGED' }, { status: 'NOT_IN_GRAPH' }],
      evidence: [FOUNDED],
    });
  });

  it('verifies a text only if every claim is supported', async () => {
    const verify = (text) => mcp.call('verify_text', { graph: 'sample', text });
    const right = 'Orvane Robotics was founded by Mira Halvorsen.';
    expect(await verify(right)).toMatchObject({ verified: true, claims: [{ evidence: [FOUNDED] }] });
    expect(await verify(`${right} Everything will be fine.`)).toMatchObject({
      summary: expect.stringMatching(/^NOT VERIFIED: 1 UNCHECKED, 1 SUPPORTED/),
      verified: false,
    });
  });

  it("searches, and explains a fact without an editor's history", async () => {
    const { entities } = await mcp.call('search', { graph: 'sample', name: 'halvorsen', predicate: 'founded by' });
    expect(entities).toMatchObject([{ label: 'Mira Halvorsen', totalFacts: 1, facts: [FOUNDED] }]);
    const { summary, facts } = await mcp.call('explain_fact', {
      graph: 'sample',
      subject: 'Orvane Robotics',
      object: entities[0].iri,
    });
    expect(facts).toEqual([{ ...FOUNDED, totalQuotes: 1, violations: [] }]);
    expect(summary).toMatch(/need the role EDITOR/);
  });

  it('adds a document with progress, and replaces one only when told to', async () => {
    const document = { graph, ...csv('a.csv', 'Ann Lee,person,founded by,Acme,company') };
    expect(await mcp.failure('add_document', document)).toMatch(/^GRAPH_NOT_FOUND: .* set createGraph/);
    const built = await mcp.call('add_document', { ...document, createGraph: true });
    expect(built).toMatchObject({ summary: 'BUILT.', version: 1, totalFacts: 1 });
    const { facts } = await mcp.call('explain_fact', { graph, subject: 'Acme' });
    expect(facts).toMatchObject([{ object: 'Ann Lee', corrections: [{ action: 'SWAP', decidedBy: 'RULE' }] }]);

    const other = { graph, name: 'a.csv', base64: btoa(csv('', 'Bo Chen,person,works for,Acme,company').text) };
    expect(await mcp.failure('add_document', other)).toMatch(/^BAD_USER_INPUT: .* with 1 fact\. Choose another name/);
    expect(await mcp.call('add_document', { ...other, replace: true })).toMatchObject({ version: 2, totalFacts: 1 });
  });

  it('returns from a long build, reports its progress, and says that it made a draft', async () => {
    let finish;
    const held = new Promise((resolve) => (finish = resolve));
    chat.script = async (prompt) => (await held, faithful(prompt));
    const document = { graph: drafts, name: 'a.txt', text: 'Ann founded Annco.', waitSeconds: 0.2 };
    const { summary, buildId } = await mcp.call('add_document', document);
    expect(summary).toMatch(/^NOT DONE YET/);

    const updates = [];
    const onprogress = (update) => updates.push(update);
    const waiting = mcp.call('wait_for_build', { graph: drafts, buildId }, { onprogress });
    await until(() => updates.some(({ message }) => message.endsWith('extract 0 of 1')));
    finish();
    expect(await waiting).toMatchObject({ summary: expect.stringMatching(/^BUILT\. It is a DRAFT/), version: 1 });
    expect(updates.slice(1).every(({ progress }, at) => progress > updates[at].progress)).toBe(true);
    expect((await mcp.call('search', { graph: drafts, name: 'Annco' })).entities).toEqual([]);
    expect((await mcp.call('search', { graph: drafts, name: 'Annco', version: 1 })).entities).toHaveLength(1);
  });

  it("keeps to the key's roles", async () => {
    const document = csv('b.csv', 'Ann,person,works for,Acme,company');
    const buildId = await api.startBuild('sample', { removeSources: ['absent.csv'] });
    for (const [tool, input] of Object.entries({
      ask: { graph: 'other', question: FOUNDER },
      verify_text: { graph: 'other', text: 'Ann founded Acme.' },
      verify_answers: { graph: 'other', question: FOUNDER, answers: ['Ann'] },
      search: { graph: 'other' },
      explain_fact: { graph: 'other', subject: 'Ann', version: 1 },
      add_document: { graph: 'sample', ...document },
      wait_for_build: { graph: 'sample', buildId },
    }))
      expect([tool, await mcp.failure(tool, input)]).toEqual([tool, expect.stringMatching(/^FORBIDDEN: This needs/)]);
  });
});

describe('results', () => {
  let mcp, graph;
  beforeAll(async () => {
    mcp = await connect('HTTP', await keyFor({ '*': 'EDITOR' }));
    graph = await api.createGraph();
    const staff = Array.from({ length: 120 }, (_, at) => `Person ${at},person,works for,Acme,company`);
    await api.build(graph, {
      sources: [
        csv('staff.csv', ...staff, 'Ann Lee,person,date of birth,4 May 1979,date'),
        csv('other.csv', 'Ann Lee,person,date of birth,9 June 1981,date'),
      ],
    });
  });

  it('says what a computed answer left out, and gives its whole count though it shows a part', async () => {
    const result = await mcp.call('ask', { graph, question: 'How many people work for Acme?' });
    expect(result.summary).toMatch(/^MAY BE INCOMPLETE: 1 member .* COMPUTED.*too long to show in full/);
    expect(result.computation).toMatchObject({ kind: 'COUNT', value: '120', totalOperands: 120 });
    expect([result.computation.operands.length, result.evidence.length]).toEqual([50, 30]);
  });

  it('puts a disagreement first, with the source of each side', async () => {
    const { summary, disagreements } = await mcp.call('ask', { graph, question: 'When was Ann Lee born?' });
    expect(summary).toMatch(/^DISPUTED/);
    expect(disagreements[0].sides.map(({ quotes }) => quotes[0].source).sort()).toEqual(['other.csv', 'staff.csv']);
  });

  it('bounds a hub, and pages through entities', async () => {
    const { summary, entities } = await mcp.call('search', { graph, name: 'Acme' });
    expect([entities[0].totalFacts, entities[0].facts.length]).toEqual([120, 40]);
    expect(summary).toMatch(/do not count them/);
    const first = await mcp.call('search', { graph, type: 'person' });
    const second = await mcp.call('search', { graph, type: 'person', after: first.next });
    expect(new Set([...first.entities, ...second.entities].map(({ iri }) => iri)).size).toBe(20);
  });

  it.each([
    ['search', { graph: 'absent' }, /^GRAPH_NOT_FOUND: .*list_graphs/],
    ['search', { graph: 'sample', version: 9 }, /^VERSION_NOT_FOUND/],
    ['ask', { graph: 'sample', question: FOUNDER, source: 'a.csv' }, /Unrecognized key: "source"/],
    ['wait_for_build', { graph: 'sample', buildId: 'absent' }, /^BUILD_NOT_FOUND/],
    ['add_document', { graph: 'sample', name: 'README.md' }, /^BAD_USER_INPUT: Give the document's content/],
    ['add_document', { graph: 'sample', name: 'a.exe', text: 'x' }, /FAILED: nothing was added.*UNSUPPORTED_FORMAT/],
  ])('explains a bad call of %s with %j', async (tool, input, message) => {
    expect(await mcp.failure(tool, input)).toMatch(message);
  });
});

describe('/mcp', () => {
  const CALL = { jsonrpc: '2.0', id: 1, method: 'tools/call' };
  const SEARCH = { ...CALL, params: { name: 'search', arguments: { graph: 'sample', name: 'Porto' } } };
  const post = (key, body) =>
    as(api, key).fetch('/mcp', {
      method: 'POST',
      headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify(body),
    });

  it('needs a key, and refuses a batch', async () => {
    expect((await post(undefined, SEARCH)).status).toBe(401);
    expect((await post(api.key, [SEARCH, SEARCH])).status).toBe(400);
  });

  it('needs no session, and charges a call once however many operations it takes', async () => {
    const key = await keyFor({ sample: 'READER' });
    for (let call = 0; call < RATE_LIMIT; call++) expect(await (await post(key, SEARCH)).text()).toMatch(/Portugal/);
    expect((await post(key, SEARCH)).status).toBe(429);
  });
});

describe('LangChain', () => {
  const options = { url, key: '', graph: 'sample' };
  beforeAll(async () => void (options.key = await keyFor({ sample: 'READER' })));

  it("binds the tools to one graph, and answers a model's call", async () => {
    const tools = vouchgraphTools(options);
    expect(tools.map(({ name }) => name).join(' ')).toBe('ask verify_text verify_answers search explain_fact');
    const message = await tools[0].invoke({ type: 'tool_call', id: '1', name: 'ask', args: { question: FOUNDER } });
    expect(JSON.parse(message.content)).toMatchObject({ answer: 'Mira Halvorsen', evidence: [FOUNDED] });
    await expect(tools[0].invoke({ question: FOUNDER, graph: 'other' })).rejects.toThrow(/did not match/);
    const add = vouchgraphTools({ ...options, write: true }).find(({ name }) => name === 'add_document');
    await expect(add.invoke({ name: 'a.txt', text: 'Ann founded Annco.' })).rejects.toThrow(/needs the role EDITOR/);
  });

  it('retrieves the answer and its quotes, and nothing for a refusal', async () => {
    const retriever = new VouchgraphRetriever(options);
    expect(await retriever.invoke(FOUNDER)).toMatchObject([
      { pageContent: expect.stringMatching(/VERIFIED.*Mira Halvorsen/), metadata: { kind: 'answer', version: 1 } },
      {
        pageContent: `Orvane Robotics | founded by | Mira Halvorsen\n${FOUNDED.quotes[0].text}`,
        metadata: { kind: 'fact', source: 'companies.csv' },
      },
    ]);
    expect(await retriever.invoke('Who founded Zzyzx?')).toEqual([]);
    expect(inspect(retriever, { depth: 9 })).not.toContain(options.key);
  });

  it('runs the example that guards an agent, which mends a wrong reply and withholds an unchecked one', async () => {
    chat.script = (prompt, { messages }) =>
      messages[1].content !== FOUNDER
        ? 'Everything will be fine.'
        : `Orvane Robotics was founded by ${prompt === FOUNDER ? 'Daniel Okafor' : 'Mira Halvorsen'}.`;
    const { code, stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', 'tsx', 'examples/guard/main.ts', 'ollama:scripted', FOUNDER, 'What next?'],
      {
        env: {
          VOUCHGRAPH_URL: url,
          VOUCHGRAPH_KEY: options.key,
          OLLAMA_BASE_URL: chat.url,
        },
      },
    ).catch((error) => error);
    expect(stdout.split('\n')).toEqual([
      'VERIFIED Orvane Robotics was founded by Mira Halvorsen.',
      `  "${FOUNDED.quotes[0].text}" (companies.csv)`,
      'WITHHELD',
      expect.stringMatching(/^ {2}UNCHECKED Everything will be fine/),
      '',
    ]);
    expect([code, chat.prompts.length]).toEqual([2, 5]);
  });
});
