import { Api } from '../support/api.js';

const api = await Api.start();

async function verify(input) {
  const query = `query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) {
    verdicts { status hallucinationRisk reason paths { steps { inputIndex inputQualifierIndex } } } } }`;
  return (await api.server.client.request(query, { input })).verifyAnswers.verdicts;
}

const triples = [
  {
    subject: 'Paris',
    subjectId: 'Q1',
    predicate: 'country',
    object: 'United States',
    objectId: 'Q30',
    objectAliases: ['USA'],
  },
  { subject: 'Paris', subjectId: 'Q2', subjectAliases: ['City of Light'], predicate: 'country', object: 'France' },
  {
    subject: 'Orvane',
    predicate: 'acquired',
    object: 'Telmar',
    qualifiers: [{ predicate: 'point in time', object: '+2019-05-04T00:00:00Z' }],
  },
];

it.each([
  [
    'What country is Paris in?',
    ['Q1'],
    ['USA', 'Q30', 'united states.', 'France'],
    'SUPPORTED SUPPORTED SUPPORTED FLAGGED',
  ],
  ['What country is the City of Light in?', null, ['France', 'USA'], 'SUPPORTED FLAGGED'],
  ['What country is Paris in?', null, ['France'], 'UNVERIFIABLE'],
  [
    'When did Orvane acquire Telmar?',
    null,
    ['May 4th, 2019', '4 May 2019', '5 May 2019'],
    'SUPPORTED SUPPORTED NOT_IN_GRAPH',
  ],
  ['Wer kaufte Telmar?', null, ['Orvane', 'France'], 'UNVERIFIABLE UNVERIFIABLE'],
  ['Who acquired it?', [], ['Orvane'], 'UNVERIFIABLE'],
  ['in 2019', ['Telmar'], ['France'], 'FLAGGED'],
  ['???', null, ['Orvane'], 'UNVERIFIABLE'],
])('judges %j about %j', async (question, topics, answers, statuses) => {
  expect((await verify({ triples, question, topics, answers })).map(({ status }) => status).join(' ')).toBe(statuses);
});

it("points to the caller's triple and qualifier", async () => {
  const [{ paths }] = await verify({ triples, question: 'When did Orvane acquire Telmar?', answers: ['2019-05-04'] });
  expect(paths).toEqual([{ steps: [{ inputIndex: 2, inputQualifierIndex: 0 }] }]);
});

it('cannot verify against no triples', async () => {
  expect(await verify({ triples: [], question: 'Who acquired Telmar?', answers: ['Orvane'] })).toEqual([
    { status: 'UNVERIFIABLE', hallucinationRisk: null, reason: 'The graph is empty.', paths: [] },
  ]);
});

it('judges 10,000 answers, and refuses more', async () => {
  const answers = Array.from({ length: 10_000 }, (_, at) => ['Orvane', 'France', `Firm ${at}`][at % 3]);
  const input = { triples, question: 'Who acquired Telmar?', answers };
  const verdicts = await verify(input);
  expect(verdicts.map(({ status }) => status)).toEqual(
    answers.map((_, at) => ['SUPPORTED', 'FLAGGED', 'NOT_IN_GRAPH'][at % 3]),
  );
  await expect(verify({ ...input, answers: [...answers, 'Orvane'] })).rejects.toThrow('may verify 10000 answers');
});
