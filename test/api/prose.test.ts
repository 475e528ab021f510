import { ServerProcess } from '../../bench/server.js';
import { Api, csv, until } from '../support/api.js';
import { chatServer, document, faithful, never } from '../support/chat-server.js';

const chat = await chatServer();
const SETTINGS = { VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` };
const api = await Api.start(SETTINGS);

async function restart(signal) {
  api.server = await api.server.restart(signal);
}

it('turns prose into facts with quotes, and counts what it holds out', async () => {
  chat.script = (prompt) => `a | b | c</think>${faithful(prompt)}\nAnn [person] | owns | Harbour Bank [bank]`;
  const graph = await api.createGraph();
  expect(await api.build(graph, { sources: [document('Ann')] })).toMatchObject({
    heldOutFacts: 1,
    usage: { llmCalls: 1, promptTokens: 11, completionTokens: 7 },
    problems: [
      {
        source: 'a.md',
        code: 'FACTS_HELD_OUT',
        message: expect.stringContaining('"Harbour Bank" is not in the passage'),
      },
    ],
  });
  const held =
    'head { heldOutFacts(source: "a.md") { totalCount nodes { fact { object } reason quote { text start } source { name } } } }';
  expect((await api.graph(graph, held)).head.heldOutFacts).toEqual({
    totalCount: 1,
    nodes: [
      {
        fact: { object: 'Harbour Bank' },
        reason: '"Harbour Bank" is not in the passage.',
        quote: { text: 'Ann founded Annco.', start: 8 },
        source: { name: 'a.md' },
      },
    ],
  });
  const { accepted } = await api.ask(
    { graph, question: 'Who founded Annco?' },
    'accepted { answer paths { steps { triple { evidence { nodes { text start } } } } } }',
  );
  expect(accepted).toEqual([
    {
      answer: 'Ann',
      paths: [{ steps: [{ triple: { evidence: { nodes: [{ text: 'Ann founded Annco.', start: 8 }] } } }] }],
    },
  ]);
});

it('extracts only the passages that are new or that failed', async () => {
  const graph = await api.createGraph();
  chat.script = (prompt) => (prompt.includes('Bo') ? { text: '', cutOff: true } : faithful(prompt));
  const { problems } = await api.build(graph, { sources: [document('Ann', 'Bo')] });
  expect(problems).toMatchObject([
    { code: 'CHAT_MODEL_FAILED', message: expect.stringMatching(/Bo founded.*ran out of tokens/) },
  ]);
  chat.script = faithful;
  expect((await api.build(graph, { sources: [document('Ann', 'Bo')] })).usage.llmCalls).toBe(1);
  expect((await api.build(graph, { sources: [document('Cy', 'Ann', 'Bo')] })).usage.llmCalls).toBe(1);
  expect(await api.triples(graph)).toHaveLength(3);
});

it('cancels a build whose model hangs, while another build of the graph goes on', async () => {
  chat.script = never;
  const graph = await api.createGraph();
  const id = await api.startBuild(graph, { sources: [document('Ann')] });
  await until(() => chat.prompts.length > 0);
  expect(await api.build(graph, { sources: [csv('b.csv', 'Bo,person,born in,Oslo,city')] })).toMatchObject({
    version: 1,
  });
  expect(await api.request(`mutation { cancelGraphBuild(id: "${id}") { status } }`)).toEqual({
    cancelGraphBuild: { status: 'CANCELLED' },
  });
  expect((await api.events(id)).at(-1).status).toBe('CANCELLED');
});

it('ends a refinement whose model hangs, and keeps what was verified', async () => {
  const impatient = new Api(await ServerProcess.start({ ...SETTINGS, VOUCHGRAPH_LLM_TIMEOUT: '2' }));
  chat.script = (prompt) => (prompt.includes('are wrong') ? never() : 'Mira Halvorsen\nDaniel Okafor');
  try {
    const input = { graph: 'sample', question: 'Who founded Orvane Robotics?', proposer: 'LLM' };
    expect(await impatient.ask(input, 'outcome text reason')).toEqual({
      outcome: 'FAILED',
      text: 'Mira Halvorsen',
      reason: expect.stringContaining('no reply in 2 s'),
    });
  } finally {
    await impatient.server.remove();
  }
});

it('ends a refinement with the cause when its model fails', async () => {
  chat.script = () => ({ status: 400 });
  const answer = await api.ask(
    { graph: 'sample', question: 'Who founded Telmar Sensors?', proposer: 'LLM' },
    'outcome reason',
  );
  expect(answer).toEqual({ outcome: 'FAILED', reason: expect.stringContaining('the model is not loaded') });
});

it.each(['SIGKILL', 'SIGTERM'])('goes on after %s with nothing lost, and nothing paid twice', async (signal) => {
  const [graph, key] = [await api.createGraph(), api.key];
  chat.script = (prompt) => (prompt.includes('Ann') ? faithful(prompt) : never());
  const id = await api.startBuild(graph, { sources: [document('Ann', 'Bo')] });
  const { startRefinement } = await api.request(
    'mutation { startRefinement(input: {graph: "sample", question: "Who founded Telmar Sensors?", proposer: LLM}) { id } }',
  );
  await until(() => chat.prompts.length === 3);
  await until(
    async () =>
      (await api.request(`{ graphBuild(id: "${id}") { usage { llmCalls } } }`)).graphBuild.usage.llmCalls === 1,
  );
  const acknowledged = await api.startBuild(graph, { sources: [csv('b.csv', 'Cy,person,born in,Oslo,city')] });
  chat.script = (prompt) => (prompt.includes('Question:') ? 'Jonas Weil' : faithful(prompt));
  await restart(signal);

  expect([await api.finished(id), await api.finished(acknowledged)]).toMatchObject([
    { status: 'SUCCEEDED', usage: { llmCalls: 2 } },
    { status: 'SUCCEEDED' },
  ]);
  expect(await api.triples(graph)).toEqual([
    'Annco | founded by | Ann',
    'Boco | founded by | Bo',
    'Cy | place of birth | Oslo',
  ]);
  await until(
    async () =>
      (await api.request(`{ graphAnswer(id: "${startRefinement.id}") { text } }`)).graphAnswer.text === 'Jonas Weil',
  );
  expect([api.key, (await api.graph(graph, 'head { number }')).head.number]).toEqual([key, 2]);
});

it('gives 200 contracts from one template 200 agreements and 200 suppliers, and lends none the terms of another', async () => {
  const supplierOf = (at) =>
    `${'Bar Cor Dun Fen Gal Hol Kes Lor Mar Nor'.split(' ')[at % 10]}${'ba de fi go hu ka le mi no pu ra se ti vo wu xa ye zi bo du'.split(' ')[Math.floor(at / 10)]}n Mills Ltd`;
  const sources = Array.from({ length: 200 }, (_, at) => ({
    name: `${at}.md`,
    text: `# Supply Agreement\n\nThis Agreement is made between ${supplierOf(at)} (the "Supplier") and Telmar AS (the "Customer").\n\n## Terms\n\nThe Agreement has a notice period of ${at + 10} days. The Supplier must not sell to Brisk.`,
  }));
  chat.script = (prompt) => {
    const days = /\d+ days/.exec(prompt);
    if (/^Text:/.test(prompt)) return '';
    return days
      ? `the Agreement [contract] | notice period | ${days} [duration]\nThe Supplier [company] | sells to | Brisk [company]`
      : 'This Agreement [contract] | supplier | Supplier [company]\nSupply Agreement [contract] | customer | Customer [company]';
  };
  const graph = await api.createGraph();
  expect(await api.build(graph, { sources })).toMatchObject({ status: 'SUCCEEDED', heldOutFacts: 0 });
  const count = async (search) =>
    (await api.graph(graph, `head { entities(search: "${search}") { totalCount } }`)).head.entities.totalCount;
  expect([await count('Agreement'), await count('Mills Ltd'), await count('Telmar')]).toEqual([200, 200, 1]);

  const question = `What is the notice period of the agreement whose supplier is ${supplierOf(37)}?`;
  const { verifyAnswers } = await api.request(
    'query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { verdicts { status } } }',
    {
      input: { graph, question, answers: ['47 days', '48 days'] },
    },
  );
  expect(verifyAnswers.verdicts.map(({ status }) => status === 'SUPPORTED')).toEqual([true, false]);
  expect((await api.ask({ graph, question: 'What is the notice period of the Agreement?' })).outcome).toBe('NO_ANSWER');
  expect((await api.ask({ graph, question: `Who must ${supplierOf(37)} sell to?` })).outcome).toBe('NO_ANSWER');
}, 240_000);
