import { Api, csv } from '../support/api.js';
import { chatServer } from '../support/chat-server.js';

const chat = await chatServer();
const api = await Api.start({ VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` });

const rows = Array.from(
  { length: 250 },
  (_, at) => `Worker ${1000 + at},${at % 2 ? 'Sales' : 'Legal'},€${30_000 + 100 * at}`,
);
const graph = await api.createGraph();
await api.build(graph, {
  sources: [
    { name: 'employees.csv', text: ['name,department,salary', ...rows].join('\n') },
    csv(
      'old.csv',
      'Alder,bank,based in,Leeds,city',
      'Birch,airline,based in,Leeds,city',
      'Cedar,bank,hails from,Leeds,city',
    ),
    csv('new.csv', 'Alder,bank,based in,Lyon,city'),
    { name: 'broken.pdf', text: 'no PDF' },
  ],
});
await api
  .mutate('mapGraphTerm', { graph, kind: 'PREDICATE', label: 'hails from', term: null })
  .then(({ id }) => api.finished(id));

const STEP = 'object triple { evidence { nodes { text source { name } } } }';
const ask = (question, selection = 'outcome text', input = {}) =>
  api.ask({ graph, question, proposer: 'NETWORK', ...input }, selection);

it('returns the SPARQL that gives the result, and the operands with their quotes', async () => {
  const { text, accepted, computation } = await ask(
    'What is the total salary of employees who earn less than €30,200?',
    `text accepted { answer paths { steps { ${STEP} } } } computation { kind value unit sparql }`,
  );
  expect([text, computation]).toMatchObject(['60,100 EUR', { kind: 'SUM', value: '60100', unit: 'EUR' }]);
  expect(accepted.map(({ paths }) => paths[0].steps[0].triple.evidence.nodes[0].text).sort()).toEqual(rows.slice(0, 2));
  const { published } = await api.graph(graph, `published { sparql(query: ${JSON.stringify(computation.sparql)}) }`);
  expect(published.sparql.results.bindings[0].value.value).toBe('60100');
});

it('pages a whole list, also after a restart has emptied every cache', async () => {
  const PAGE = (after) =>
    `computation { operands(first: 150, after: ${JSON.stringify(after)}) { totalCount nodes { answer } pageInfo { endCursor } } }`;
  const { id, truncated, accepted, computation } = await ask(
    'List all employees',
    `id truncated accepted { answer } ${PAGE(null)}`,
  );
  await api.server.stop();
  api.server = await api.server.restart();
  const { graphAnswer } = await api.request(
    `{ graphAnswer(id: "${id}") { ${PAGE(computation.operands.pageInfo.endCursor)} } }`,
  );
  const listed = [computation, graphAnswer.computation].flatMap(({ operands }) =>
    operands.nodes.map(({ answer }) => answer),
  );
  expect([truncated, accepted.length, listed]).toEqual([true, 200, rows.map((row) => row.split(',')[0])]);
});

it("counts by the sources' own types, and says what was not read or not mapped", async () => {
  expect(
    await ask(
      'How many banks are based in Leeds?',
      'text reason computation { unreadSources unmappedFacts undecidedMembers }',
    ),
  ).toEqual({
    text: '1 (the sources disagree)',
    reason: expect.stringContaining('1 source that could not be read whole'),
    computation: { unreadSources: 1, unmappedFacts: 1, undecidedMembers: 1 },
  });
});

it('quotes both sides of a disagreement, and one when the question is limited to it', async () => {
  const selection = `text disagreements { subject sides { ${STEP} } }`;
  const { disagreements } = await ask('Where is Alder based?', selection);
  expect(
    disagreements[0].sides.map(({ object, triple }) => [object, triple.evidence.nodes[0].source.name]).sort(),
  ).toEqual([
    ['Leeds', 'old.csv'],
    ['Lyon', 'new.csv'],
  ]);
  const sources = ['new.csv'];
  expect(await ask('Where is Alder based?', selection, { sources })).toEqual({ text: 'Lyon', disagreements: [] });
  expect(await ask('How many banks are there?', 'text computation { unreadSources }', { sources })).toEqual({
    text: '1',
    computation: { unreadSources: 0 },
  });
  await expect(ask('Where is Alder based?', 'text', { sources: ['none.csv'] })).rejects.toMatchObject({
    code: 'SOURCE_NOT_FOUND',
  });
});

it('streams a computed answer as one round', async () => {
  const { id } = (
    await api.request(
      `mutation { started: startRefinement(input: { graph: "${graph}", question: "Who has the highest salary?" }) { id } }`,
    )
  ).started;
  const events = [];
  const subscription = `subscription { event: refinementProgress(id: "${id}") { round { verdicts { answer } } answer { outcome } } }`;
  for await (const { event } of api.server.client.subscribe(subscription, {}))
    events.push(event.round?.verdicts[0].answer ?? event.answer.outcome);
  expect(events).toEqual(['Worker 1249', 'COMPUTED']);
});

it.each([
  ['keeps all', 'How many employees have a salary over €54,000?', 'salary', '9'],
  ['drops the number', 'How many employees have a salary?', 'salary', null],
  ['accounts for no word', 'How many employees have a salary over €54,000?', 'bonus', null],
  ['is a query', 'SELECT * { ?s ?p 54000 }', 'salary', null],
])("takes a chat model's plan only if it %s", async (_name, plan, meaning, text) => {
  chat.script = () => JSON.stringify({ plan, words: { remuneration: meaning, emoluments: meaning } });
  const answer = await ask('How many employees have emoluments over €54,000?', 'text reason usage { llmCalls }', {
    proposer: 'AUTO',
  });
  expect(answer).toEqual({
    text,
    reason: expect.stringContaining(text ? 'read "emoluments" as "salary"' : 'not understood'),
    usage: { llmCalls: 1 },
  });
});

it('verifies a text against a graph or given triples, with no model call and nothing stored', async () => {
  const verify = async (input) =>
    (
      await api.request(
        'query ($input: VerifyTextInput!) { verifyText(input: $input) { claims { start status paths { steps { object inputIndex } } } } }',
        { input: { text: 'Hello! Birch is based in Lyon.', ...input } },
      )
    ).verifyText.claims;
  const stored = () => api.graph(graph, 'answers { totalCount }');
  const [before, hello] = [await stored(), { start: 0, status: 'UNCHECKED', paths: [] }];
  expect(await verify({ graph })).toEqual([
    hello,
    { start: 7, status: 'CONTRADICTED', paths: [{ steps: [{ object: 'Leeds', inputIndex: null }] }] },
  ]);
  expect(await verify({ triples: [{ subject: 'Birch', predicate: 'headquarters', object: 'Lyon' }] })).toEqual([
    hello,
    { start: 7, status: 'SUPPORTED', paths: [{ steps: [{ object: 'Lyon', inputIndex: 0 }] }] },
  ]);
  expect([await stored(), chat.prompts]).toEqual([before, []]);
});

it('finds a lost operand past the stored ones, and erases totals with their source', async () => {
  const { id } = await ask('What is the total salary?', 'id');
  const stored = async () => (await api.request(`{ graphAnswer(id: "${id}") { evidenceStands } }`)).graphAnswer;
  const { computation } = await ask(
    'What is the total salary?',
    'computation { operands(first: 250) { nodes { paths { steps { triple { id } } } } } }',
  );
  await api.change('retractTriples', { ids: [computation.operands.nodes.at(-1).paths[0].steps[0].triple.id] });
  expect(await stored()).toEqual({ evidenceStands: false });
  await api.change('eraseGraphSource', { graph, source: 'employees.csv' });
  expect(await stored()).toBeNull();
});
