import { Api, until } from '../support/api.js';
import { chatServer, document, faithful, never } from '../support/chat-server.js';

const chat = await chatServer();
const PATHS = { openai: '/v1', anthropic: '', ollama: '' };
const apis = {};
for (const [provider, path] of Object.entries(PATHS)) {
  const settings = {
    VOUCHGRAPH_LLM_URL: chat.url + path,
    VOUCHGRAPH_LLM_TIMEOUT: '4',
    VOUCHGRAPH_LLM_CONCURRENCY: '2',
  };
  apis[provider] = await Api.start({ VOUCHGRAPH_LLM: `${provider}:scripted`, ...settings });
}

const GOOD = '{"s":"Ann","p":"founded","o":"Annco"}';
const FOUNDED = 'Annco | founded by | Ann';

describe.each(Object.keys(PATHS))('with %s', (provider) => {
  const api = apis[provider];
  async function build(...sources) {
    const graph = await api.createGraph();
    const id = await api.startBuild(graph, { sources });
    const outcome = await api.finished(id);
    return {
      ...outcome,
      id,
      graph,
      codes: outcome.problems.map(({ code }) => code),
      triples: await api.triples(graph),
    };
  }
  const retry = async (id) =>
    api.finished((await api.request(`mutation { retryGraphBuild(id: "${id}") { id } }`)).retryGraphBuild.id);

  it('reads each reply that holds a fact, and tells one with no facts from one that failed', async () => {
    const replies = {
      Ann: `Sure, see below:\n\`\`\`json\n{"triples":[${GOOD}, {"s":"Ann","p":null}, null]}\n\`\`\`\nAnything else?`,
      Bo: '```\n[{"Subject":"Bo","relation":"founded","object":"Boco"}]\n```',
      Cy: 'maybe {"a":1}</think>{"triples":[]}',
      Di: 'null',
      Ed: { text: '', cutOff: true },
      Flo: 'Flo | founded | Floco\nFlo | owns | Harbour Bank',
    };
    chat.script = (prompt) => (/^Text:/.test(prompt) ? '' : replies[/(\w+) founded/.exec(prompt)[1]]);
    const { id, graph, triples, problems, heldOutFacts } = await build(document(...Object.keys(replies)));
    expect([triples, heldOutFacts]).toEqual([[FOUNDED, 'Boco | founded by | Bo', 'Floco | founded by | Flo'], 3]);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/Di founded.*did not reply in the form/),
      expect.stringMatching(/Ed founded.*ran out of tokens/),
      expect.stringContaining('lacks a subject, a relation or an object'),
    ]);

    chat.script = faithful;
    chat.prompts.length = 0;
    await retry(id);
    expect(chat.prompts.filter((prompt) => prompt.startsWith('Part')).sort()).toEqual([
      'Part\nDi founded Dico.',
      'Part\nEd founded Edco.',
    ]);
    expect(await api.triples(graph)).toHaveLength(5);
  });

  it('halves a passage whose reply is cut off, and marks what it could only salvage', async () => {
    const cut = { text: `{"triples":[${GOOD},{"s":"Ann","p":"founded","o":"An`, cutOff: true };
    chat.script = (prompt) => (/Ann founded Annco\.(?!\))/.test(prompt) ? cut : faithful(prompt));
    const { triples, codes } = await build({ name: 'a.txt', text: 'Ann founded Annco. Bo founded Boco.' });
    expect([triples, codes]).toEqual([[FOUNDED, 'Boco | founded by | Bo'], ['PARTIAL_EXTRACTION']]);
    expect(chat.prompts.filter((prompt) => !prompt.startsWith('Text:'))).toHaveLength(3);
  });

  it('waits as long as a rate limit says, rides out a server error, and keeps to its concurrency', async () => {
    const times = [];
    chat.script = (prompt) => {
      const failures = { 3: { status: 429, headers: { 'retry-after': '2' } }, 1: { status: 503 } };
      times.push([prompt, Date.now()]);
      return failures[times.length] ?? faithful(prompt);
    };
    const { triples, codes, usage } = await build(document('Ann', 'Bo', 'Cy', 'Di', 'Ed'));
    expect([triples.length, codes, usage.llmCalls]).toEqual([5, [], 5]);
    const [limited, at] = times[2];
    expect(times.findLast(([prompt]) => prompt === limited)[1] - at).toBeGreaterThanOrEqual(1990);
    expect(chat.mostOpen).toBeLessThanOrEqual(2);
  });

  it('fails soon and with the reason when every call is refused, and can be retried', async () => {
    chat.script = () => ({ status: 400 });
    const { id, status, problems } = await build(
      document(...Array.from({ length: 12 }, (_, at) => `Ann${'abcdefghijkl'[at]}`)),
    );
    expect([status, problems[0].message]).toEqual(['FAILED', expect.stringContaining('the model is not loaded')]);
    expect(chat.prompts.length).toBeLessThan(8);
    chat.script = faithful;
    expect(await retry(id)).toMatchObject({ status: 'SUCCEEDED', version: 1 });
  });

  it('goes on to the next document when one hangs', async () => {
    chat.script = (prompt) => (prompt.includes('Bo') ? never() : faithful(prompt));
    const { triples, problems } = await build({ ...document('Bo'), name: 'b.md' }, document('Ann'));
    expect([triples, problems]).toMatchObject([
      [FOUNDED],
      [{ source: 'b.md', message: expect.stringContaining('no reply in 4 s') }],
    ]);
  });

  it('drops the calls in flight when a build is cancelled', async () => {
    chat.script = never;
    const id = await api.startBuild(await api.createGraph(), { sources: [document('Ann', 'Bo', 'Cy')] });
    await until(() => chat.open === 2);
    await api.request(`mutation { cancelGraphBuild(id: "${id}") { id } }`);
    await until(() => chat.open === 0);
    expect([(await api.finished(id)).status, chat.prompts.length]).toEqual(['CANCELLED', 2]);
  });
});
