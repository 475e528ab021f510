import { readFileSync } from 'node:fs';
import { Api } from '../support/api.js';

const api = await Api.start();
const sample = async (selection) => (await api.graph('sample', `published { ${selection} }`)).published;
const question = 'Who founded Orvane Robotics?';

describe('the graph', () => {
  it.each([
    ['subject: "bergen"', ['Bergen | country | Norway']],
    ['object: "1979-05-04"', ['Mira Halvorsen | date of birth | 4 May 1979']],
    ['predicate: "Employer", object: "Brisk Marine"', ['Daniel Okafor | employer | Brisk Marine']],
    ['source: "careers.jsonl", predicate: "acquired"', ['Orvane Robotics | acquired | Telmar Sensors']],
    ['valid: false', ['Brisk Marine | plans to acquire | Orvane Robotics']],
    ['subject: "Nobody"', []],
    ['source: "none.csv"', []],
  ])('filters triples by {%s}', async (filter, triples) => {
    expect(await api.triples('sample', 'published', `filter: {${filter}}`)).toEqual(triples);
  });

  it.each([
    ['search: "orvane"', ['Orvane Robotics']],
    ['type: "country", search: "po"', ['Portugal', 'Poland']],
    ['type: "organisation", search: "nordvik"', ['Nordvik Institute of Technology']],
    ['type: "dragon"', []],
  ])('finds entities by %s', async (args, labels) => {
    expect((await sample(`entities(${args}) { nodes { label } }`)).entities.nodes).toEqual(
      labels.map((label) => ({ label })),
    );
  });

  it('gives an entity with its facts, qualifiers, repairs and quotes', async () => {
    const { entity } = await sample(`entity(label: "Orvane Robotics") { aliases types { label parents { label } }
      all: triples(direction: BOTH) { totalCount }
      bought: triples(predicate: "acquired") { nodes { qualifiers { object { ... on GraphLiteral { value unit } } violations { rule } } } }
      founded: triples(predicate: "founded by") { nodes { corrections { action } evidence { nodes { text start end source { text } } } } } }`);
    expect(entity).toMatchObject({
      aliases: ['ORVANE ROBOTICS'],
      types: [{ label: 'company', parents: [{ label: 'organisation' }] }],
      all: { totalCount: 10 },
      bought: {
        nodes: [
          {
            qualifiers: [
              { object: { value: '2022-03' }, violations: [] },
              { object: { value: '14000000', unit: 'EUR' } },
            ],
          },
        ],
      },
      founded: { nodes: [{ corrections: [{ action: 'SWAP' }] }] },
    });
    const [{ text, start, end, source }] = entity.founded.nodes[0].evidence.nodes;
    expect(source.text.slice(start, end)).toBe(text);
  });

  it('lists its ontology', async () => {
    const { ontology } = await sample(
      'ontology { predicates(search: "employer") { edges { node { domain { label } allowedQualifiers { label } } } } }',
    );
    expect(ontology.predicates.edges[0].node).toMatchObject({
      domain: [{ label: 'person' }],
      allowedQualifiers: expect.arrayContaining([{ label: 'role' }]),
    });
  });
});

describe('answers', () => {
  it('come with a verdict and a source sentence, and are stored', async () => {
    const selection =
      'id outcome text version topics { label } accepted { status term { ... on GraphEntity { label } } paths { steps { predicate triple { evidence { nodes { text } } } } } }';
    const answer = await api.ask({ graph: 'sample', question }, selection);
    const step = {
      predicate: 'founded by',
      triple: { evidence: { nodes: [{ text: 'Mira Halvorsen started Orvane Robotics in a boathouse in 2011.' }] } },
    };
    expect(answer).toMatchObject({
      outcome: 'ANSWERED',
      text: 'Mira Halvorsen',
      version: 1,
      topics: [{ label: 'Orvane Robotics' }],
      accepted: [{ status: 'SUPPORTED', term: { label: 'Mira Halvorsen' }, paths: [{ steps: [step] }] }],
    });
    expect(await api.request(`{ graphAnswer(id: "${answer.id}") { ${selection} } }`)).toEqual({ graphAnswer: answer });
  });

  it.each([
    [{ question, version: 0 }, 'The graph is empty.'],
    [{ question: 'Who founded Zenith?' }, 'The question names nothing that is in the graph.'],
    [{ question, topics: ['Zenith'] }, 'The graph has nothing called "Zenith".'],
    [{ question: '???' }, 'The question has no words.'],
    [{ question: 'Where was Daniel Okafor born?' }, 'No fact in the graph answers the question.'],
  ])('are refused for %j', async (input, reason) => {
    expect(await api.ask({ graph: 'sample', ...input }, 'outcome text reason accepted { answer }')).toEqual({
      outcome: 'NO_ANSWER',
      text: null,
      reason,
      accepted: [],
    });
  });

  const verify = async (input) =>
    (
      await api.request(
        'query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { verdicts { status hallucinationRisk paths { steps { inputIndex } } } } }',
        { input },
      )
    ).verifyAnswers.verdicts;

  it('from elsewhere are judged against a graph', async () => {
    const verdicts = await verify({
      graph: 'sample',
      question,
      answers: ['mira halvorsen', 'Daniel Okafor', 'No idea.'],
    });
    expect(verdicts.map(({ status }) => status)).toEqual(['SUPPORTED', 'FLAGGED', 'NOT_IN_GRAPH']);
    expect(verdicts[2].hallucinationRisk).toBeNull();
  });

  it("from elsewhere are judged against the caller's triples", async () => {
    const triples = [
      { subject: 'Salt', predicate: 'starring', object: 'Omar' },
      { subject: 'Salt', predicate: 'directed_by', object: 'Ana' },
    ];
    const input = { question: 'Who directed Salt?', answers: ['Ana', 'Omar'] };
    expect(await verify({ ...input, triples })).toMatchObject([
      { status: 'SUPPORTED', paths: [{ steps: [{ inputIndex: 1 }] }] },
      { status: 'FLAGGED' },
    ]);
    expect(await verify({ ...input, triples: [] })).toMatchObject(
      Array(2).fill({ status: 'UNVERIFIABLE', hallucinationRisk: null }),
    );
  });
});

it.each([
  ['{ askGraph(input: {graph: "nope", question: "Who?"}) { id } }', 'GRAPH_NOT_FOUND'],
  ['{ askGraph(input: {graph: "a\\u0000", question: "Who?"}) { id } }', 'GRAPH_NOT_FOUND'],
  ['{ askGraph(input: {graph: "sample", version: 9, question: "Who?"}) { id } }', 'VERSION_NOT_FOUND'],
  ['{ askGraph(input: {graph: "sample", question: " "}) { id } }', 'BAD_USER_INPUT'],
  ['{ askGraph(input: {graph: "sample", question: "Who?", maxRounds: 0}) { id } }', 'BAD_USER_INPUT'],
  ['{ askGraph(input: {graph: "sample", question: "Who?", proposer: LLM}) { id } }', 'NO_CHAT_MODEL'],
  [`{ askGraph(input: {graph: "sample", question: "${'a '.repeat(101)}"}) { id } }`, 'LIMIT_EXCEEDED'],
  ['{ verifyAnswers(input: {question: "Who?", answers: []}) { threshold } }', 'BAD_USER_INPUT'],
  ['{ graphs(first: 1001) { totalCount } }', 'LIMIT_EXCEEDED'],
  ['{ graphs(after: "junk") { totalCount } }', 'BAD_USER_INPUT'],
  ['{ nothing }', 'GRAPHQL_VALIDATION_FAILED'],
  ['mutation { createGraph(input: {name: "sample"}) { id } }', 'GRAPH_EXISTS'],
  ['mutation { createGraph(input: {name: "../x"}) { id } }', 'BAD_USER_INPUT'],
  ['mutation { startGraphBuild(input: {graph: "sample"}) { id } }', 'BAD_USER_INPUT'],
  ['mutation { startGraphBuild(input: {graph: "sample", sources: [{name: "a.txt"}]}) { id } }', 'BAD_USER_INPUT'],
  [
    'mutation { startGraphBuild(input: {graph: "sample", sources: [{name: "a.txt", base64: "data:,x"}]}) { id } }',
    'BAD_USER_INPUT',
  ],
  ['mutation { cancelGraphBuild(id: "nope") { id } }', 'BUILD_NOT_FOUND'],
])('refuses %s', async (query, code) => {
  await expect(api.request(query)).rejects.toMatchObject({ code, message: expect.stringMatching(/^.+$/) });
});

const manual = ['api', 'audit', 'access', 'questions'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join();
const examples = [...manual.matchAll(/```graphql\n((?:\{|mutation)[^]*?)```/g)];

it.each(examples.map(([, operation]) => operation))("runs the manual's example %#", async (operation) => {
  expect(Object.values(await api.request(operation))).not.toContain(null);
});
