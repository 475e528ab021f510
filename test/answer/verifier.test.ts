import fc from 'fast-check';
import { realAnswering, triplesOf } from '../support/answering.js';

const open = await realAnswering();

const TRIPLES = triplesOf([
  ['Salt Road', 'directed by', 'Ana Ruiz'],
  ['Salt Road', 'starring', 'Omar Haddad'],
  ['Salt Road', 'release year', '1987'],
  ['Night Ferry', 'directed by', 'Ana Ruiz'],
  ['Night Ferry', 'starring', 'Lena Voss'],
  ['Blue Hour', 'starring', 'Omar Haddad'],
  ['Ana Ruiz', 'place of birth', 'Porto'],
  ['Ana Ruiz', 'won', 'Lisbon Prize', { 'point in time': '1995' }],
  ['Roxy', 'opened in', '1931'],
  ['Roxy', 'chief executive', 'Ida Berg'],
  ['Orvane', 'acquired', 'Telmar'],
  ['Brisk', 'plans to acquire', 'Kestrel'],
]);

const { answer, judge } = await open(TRIPLES);

it.each([
  ['Who directed Salt Road?', ['Ana Ruiz']],
  ['Which films did Ana Ruiz direct?', ['Night Ferry', 'Salt Road']],
  ['When did Salt Road come out?', ['1987']],
  ['Where was the director of Night Ferry born?', ['Porto']],
  ['Which film directed by Ana Ruiz stars Omar Haddad?', ['Salt Road']],
  ['When did Ana Ruiz win the Lisbon Prize?', ['1995']],
  ['Who acquired Telmar?', ['Orvane']],
  ['Who is the CEO of Roxy?', ['Ida Berg']],
])('answers %j', async (question, accepted) => {
  expect((await answer(question)).accepted).toEqual(accepted);
});

it.each([
  ['the fact is missing', 'Who directed Blue Hour?'],
  ['the relation is absent', 'Where did Ana Ruiz die?'],
  ['the relation is its opposite', 'When did the Roxy close?'],
  ['the relation is only near', 'Who sold Telmar?'],
  ['it asks for another acronym', 'Who is the CFO of Roxy?'],
  ['the relation runs the other way', 'Who acquired Orvane?'],
  ['the fact is only a plan', 'Who acquired Kestrel?'],
  ['no node meets both conditions', 'Which film starring Lena Voss stars Omar Haddad?'],
  ['it is in German', 'Wer kaufte Telmar?'],
  ['it is in Chinese', '谁收购了Telmar?'],
  ['it is negated', "Which films didn't Ana Ruiz direct?"],
  ['it compares dates', 'Which films were released before 1987?'],
  ['it asks for a count', 'How many films did Ana Ruiz direct?'],
  ['it asks to choose', 'What was the first film directed by Ana Ruiz?'],
  ['it asks for a yes or no', 'Did Ana Ruiz direct a film?'],
])('refuses when %s', async (_name, question) => {
  expect(await answer(question)).toMatchObject({ accepted: [], reason: expect.any(String) });
});

it('gives the same verdicts for triples and answers in any order', async () => {
  const names = ['Ana Ruiz', 'Omar Haddad', 'Porto', 'Telmar'];
  async function risks(triples, answers) {
    const verdicts = await (await open(triples)).judge('Who directed Salt Road?', answers);
    return names.map((name) => verdicts.find((verdict) => verdict.answer === name).risk);
  }
  const expected = (await risks(TRIPLES, names)).map((risk) => expect.closeTo(risk, 4));
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  await fc.assert(
    fc.asyncProperty(
      shuffled(TRIPLES),
      shuffled(names),
      async (triples, answers) => void expect(await risks(triples, answers)).toEqual(expected),
    ),
    { seed: 1, numRuns: 8 },
  );
});

it.each([
  ["Which films didn't Ana Ruiz direct?", 'Blue Hour'],
  ['How many films did Ana Ruiz direct?', '1987'],
])('does not flag an answer to %j, which it cannot judge', async (question, proposed) => {
  expect(await judge(question, [proposed])).toMatchObject([{ status: 'UNVERIFIABLE' }]);
});

it.each([
  ['gegründet von', 'Who founded Orvane?', 'UNVERIFIABLE'],
  ['P112', 'Who founded Orvane?', 'UNVERIFIABLE'],
  ['Gründer von', 'Gründer von Orvane', 'UNVERIFIABLE'],
  ['CEO', 'Who is the CEO of Orvane?', 'SUPPORTED'],
  ['dpo', 'Who is the DPO of Orvane?', 'SUPPORTED'],
])('reads the predicate %j only if it can', async (predicate, question, status) => {
  const graph = await open(triplesOf([['Orvane', predicate, 'Ida Berg']]));
  expect(await graph.judge(question, ['Ida Berg'])).toMatchObject([{ status }]);
});

describe('at a hub of 15,000 edges', () => {
  const films = Array.from({ length: 15_000 }, (_, at) => [`Film ${10_000 + at}`, 'produced by', 'Orvane']);
  const last = [
    ['Film 24999', 'starring', 'Omar Haddad'],
    ['Film 24998', 'banned in', 'Norway'],
  ];
  const hub = open(triplesOf([...films, ...last]));

  it('says that a list is cut short, and still verifies its last member', async () => {
    const question = 'Which films did Orvane produce?';
    expect(await (await hub).answer(question)).toMatchObject({
      truncated: true,
      text: expect.stringMatching(/and more$/),
    });
    expect(await (await hub).judge(question, ['Film 24999'])).toMatchObject([{ status: 'SUPPORTED' }]);
  });

  it.each([
    ['Which film produced by Orvane stars Omar Haddad?', 'Film 24999'],
    ['Where were the films produced by Orvane banned?', 'Norway'],
  ])('finds the one answer to %j', async (question, only) => {
    expect(await (await hub).answer(question)).toMatchObject({ accepted: [only], truncated: false });
  });
});
