import { ServerProcess } from '../../bench/server.js';
import { Api } from '../support/api.js';
import { chatServer, document, faithful } from '../support/chat-server.js';

const chat = await chatServer();
const SETTINGS = { VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` };
const api = await Api.start(SETTINGS);
const place = api.server.settings;

const NAMES = [...'BCDFGHJKLMNP'].map((letter) => `${letter}ara`);
const tokensOf = ({ promptTokens, completionTokens }) => promptTokens + completionTokens;

beforeEach(() => {
  chat.script = (prompt, { messages }) => {
    const text = faithful(prompt);
    return {
      text,
      usage: [messages.map(({ content }) => content).join('').length / 3, text.length / 3].map(Math.round),
    };
  };
});

async function restart(signal, settings = {}) {
  await api.server.stop(signal);
  api.server = await ServerProcess.start({ ...place, ...SETTINGS, ...settings }, api.server.folder);
}

async function estimate(graph, input) {
  const query = `query ($input: StartGraphBuildInput!) { estimateGraphBuild(input: $input) {
    passages newPassages isMeasured usage { llmCalls promptTokens completionTokens } problems { code } } }`;
  return (await api.request(query, { input: { graph, ...input } })).estimateGraphBuild;
}

const resume = (id, tokenBudget?) =>
  api.request('mutation ($input: ResumeGraphBuildInput!) { resumeGraphBuild(input: $input) { id } }', {
    input: { id, tokenBudget },
  });

it('estimates a build without a call, learns the rates of the model, and leaves out what is paid for', async () => {
  const graph = await api.createGraph();
  const first = [document(...NAMES.slice(0, 4)), { name: 'b.xyz', text: 'x' }];
  expect(await estimate(graph, { sources: first })).toMatchObject({
    newPassages: 4,
    isMeasured: false,
    usage: { llmCalls: expect.any(Number) },
    problems: [{ code: 'UNSUPPORTED_FORMAT' }],
  });
  expect(chat.prompts).toEqual([]);
  await api.build(graph, { sources: first });

  const expected = await estimate(graph, { sources: [document(...NAMES)] });
  const { usage } = await api.build(graph, { sources: [document(...NAMES)] });
  expect(expected).toMatchObject({
    passages: 12,
    newPassages: 8,
    isMeasured: true,
    usage: { llmCalls: usage.llmCalls },
  });
  expect(Math.abs(tokensOf(expected.usage) / tokensOf(usage) - 1)).toBeLessThan(0.1);
});

it('pauses within its budget, and goes on after kill -9 with nothing paid twice', async () => {
  const graph = await api.createGraph();
  const id = await api.startBuild(graph, { sources: [document(...NAMES)], tokenBudget: 2000 });
  const paused = await api.finished(id);
  expect(paused).toMatchObject({ status: 'PAUSED', version: undefined, problems: [{ code: 'BUDGET_SPENT' }] });
  expect([tokensOf(paused.usage) > 1000, tokensOf(paused.usage) <= 2000]).toEqual([true, true]);

  await restart('SIGKILL');
  await resume(id, 3500);
  expect(tokensOf((await api.finished(id)).usage)).toBeLessThanOrEqual(3500);
  await resume(id);
  expect(await api.finished(id)).toMatchObject({ status: 'SUCCEEDED', usage: { llmCalls: 12 }, problems: [] });
  expect([chat.prompts.length, (await api.triples(graph)).length]).toEqual([12, 12]);
  expect(
    (await api.request(`{ graphBuild(id: "${id}") { usageByStage { stage usage { llmCalls } } } }`)).graphBuild
      .usageByStage,
  ).toEqual([{ stage: 'EXTRACT', usage: { llmCalls: 12 } }]);
  await expect(resume(id)).rejects.toThrow(/only a PAUSED one/);
});

it('lets no paused build overwrite a later revision, and lists both', async () => {
  const graph = await api.createGraph();
  const id = await api.startBuild(graph, { sources: [document('Old')], tokenBudget: 0 });
  await api.finished(id);
  await api.build(graph, { sources: [document('New')] });
  await expect(resume(id)).rejects.toThrow(/A later build changed/);
  await api.request(`mutation { cancelGraphBuild(id: "${id}") { id } }`);
  await expect(api.request(`mutation { retryGraphBuild(id: "${id}") { id } }`)).rejects.toThrow(/nothing undone/);
  expect(
    await api.graph(graph, 'builds { nodes { status } } cancelled: builds(status: CANCELLED) { totalCount }'),
  ).toEqual({
    builds: { nodes: [{ status: 'SUCCEEDED' }, { status: 'CANCELLED' }] },
    cancelled: { totalCount: 1 },
  });
});

it('pays for one passage when a paragraph is inserted in 60 pages, and for none when the file is renamed', async () => {
  const graph = await api.createGraph();
  const paragraphs = Array.from({ length: 300 }, (_, at) =>
    `Week ${at} was quiet at the mill by the river. `.repeat(13),
  );
  await api.build(graph, { sources: [{ name: 'a.txt', text: paragraphs.join('\n\n') }] });
  const text = paragraphs.toSpliced(150, 0, 'Ann founded Annco.').join('\n\n');
  expect((await api.build(graph, { sources: [{ name: 'a.txt', text }] })).usage.llmCalls).toBe(1);
  expect(
    (await api.build(graph, { sources: [{ name: 'b.txt', text }], removeSources: ['a.txt'] })).usage.llmCalls,
  ).toBe(0);
  expect(await api.triples(graph)).toEqual(['Annco | founded by | Ann']);
});

it('extracts chosen sources again, with new guidance or another model', async () => {
  const graph = await api.createGraph({ guidance: 'Only founders.' });
  await api.build(graph, { sources: [document('Ann'), { ...document('Bo'), name: 'b.md' }] });
  expect(chat.instructions[0]).toMatch(/\nOnly founders\.$/);
  const again = async () => (await api.build(graph, { extractAgain: ['a.md'] })).usage.llmCalls;
  expect(await again()).toBe(0);
  await api.request(`mutation { setGraphGuidance(input: {graph: "${graph}", guidance: ""}) { id } }`);
  expect(await again()).toBe(1);

  await restart('SIGTERM', { VOUCHGRAPH_LLM: 'openai:better' });
  chat.script = () => 'none';
  expect([await again(), await api.triples(graph)]).toEqual([1, ['Boco | founded by | Bo']]);
  await expect(api.build(graph, { extractAgain: ['c.md'] })).rejects.toThrow(/no source called "c.md"/);
});
