import fc from 'fast-check';
import { conclude, refine } from '../../src/answer/refine.js';
import { Verifier } from '../../src/answer/verifier.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { realEncoder } from '../support/encoder.js';

const { onnx, encoder } = await realEncoder();
const verifier = await Verifier.load(onnx);

const TRIPLES = [
  ['Salt Road', 'directed by', 'Ana Ruiz'],
  ['Salt Road', 'starring', 'Omar Haddad'],
  ['Salt Road', 'release year', '1987'],
  ['Night Ferry', 'directed by', 'Ana Ruiz'],
  ['Night Ferry', 'starring', 'Lena Voss'],
  ['Blue Hour', 'starring', 'Omar Haddad'],
  ['Ana Ruiz', 'place of birth', 'Porto'],
  ['Ana Ruiz', 'won', 'Lisbon Prize', [{ predicate: 'point in time', object: '1995' }]],
  ['Roxy', 'opened in', '1931'],
  ['Roxy', 'chief executive', 'Ida Berg'],
  ['Orvane', 'acquired', 'Telmar'],
  ['Brisk', 'plans to acquire', 'Kestrel'],
].map(([subject, predicate, object, qualifiers]) => ({ subject, predicate, object, qualifiers }));

const films = await labelledGraph(TRIPLES);

async function answer(question, { snapshot = films, ...options } = {}) {
  const inquiry = await verifier.inquire(snapshot, { question }, encoder);
  const rounds = [];
  for await (const round of refine(inquiry, { question, proposer: 'AUTO', maxRounds: 3, ...options }))
    rounds.push(round);
  const accepted = rounds.flat().filter(({ status }) => status === 'SUPPORTED');
  return { ...conclude(inquiry, rounds), rounds, accepted: accepted.map((verdict) => verdict.answer).sort() };
}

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
    const snapshot = await labelledGraph(triples);
    const inquiry = await verifier.inquire(snapshot, { question: 'Who directed Salt Road?' }, encoder);
    const verdicts = await inquiry.judge(answers.map((name) => ({ answer: name, nodes: snapshot.named(name) })));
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

it('says that a list at a hub is cut short, and still verifies its last member', async () => {
  const snapshot = await labelledGraph(
    Array.from({ length: 3000 }, (_, at) => ({
      subject: `Film ${1000 + at}`,
      predicate: 'directed by',
      object: 'Ana Ruiz',
    })),
  );
  const question = 'Which films did Ana Ruiz direct?';
  expect(await answer(question, { snapshot })).toMatchObject({
    truncated: true,
    text: expect.stringMatching(/and more$/),
  });
  const inquiry = await verifier.inquire(snapshot, { question }, encoder);
  expect(await inquiry.judge([{ answer: '', nodes: snapshot.named('Film 3999') }])).toMatchObject([
    { status: 'SUPPORTED' },
  ]);
});

it('feeds flagged answers back to a chat model until none is flagged', async () => {
  const prompts = [];
  const replies = ['Omar Haddad\nNobody', 'Omar Haddad\n- ana ruiz', 'Porto'];
  const ask = async ({ messages }) => ({ text: replies[prompts.push(messages[1][1]) - 1] });
  const { rounds, text } = await answer('Who directed Salt Road?', { proposer: 'LLM', ask });
  expect(rounds.map((round) => round.map(({ status }) => status))).toEqual([
    ['FLAGGED', 'NOT_IN_GRAPH'],
    ['SUPPORTED'],
  ]);
  expect([text, prompts[1]]).toEqual(['Ana Ruiz', expect.stringContaining('are wrong: Omar Haddad; Nobody')]);
});
