import { realAnswering, triplesOf } from '../support/answering.js';

const open = await realAnswering();
const { answer } = await open(
  triplesOf([
    ['Salt Road', 'directed by', 'Ana Ruiz'],
    ['Salt Road', 'starring', 'Omar Haddad'],
    ['Night Ferry', 'directed by', 'Ana Ruiz'],
    ['Ana Ruiz', 'place of birth', 'Porto'],
    ['Omar Haddad', 'place of birth', 'Tunis'],
  ]),
);

function scripted(...replies) {
  const prompts = [];
  return { prompts, ask: async ({ messages }) => ({ text: replies[prompts.push(messages.at(-1)[1]) - 1] }) };
}

const statuses = ({ rounds }) => rounds.map((round) => round.map(({ answer, status }) => `${answer} ${status}`));

it('feeds flagged answers back to a chat model, and never takes one again', async () => {
  const { prompts, ask } = scripted('Omar Haddad\nNobody', 'omar haddad\n- ana ruiz', 'Porto');
  const result = await answer('Who directed Salt Road?', { proposer: 'LLM', ask });
  expect(statuses(result)).toEqual([['Omar Haddad FLAGGED', 'Nobody NOT_IN_GRAPH'], ['ana ruiz SUPPORTED']]);
  expect([result.text, prompts[1]]).toEqual(['Ana Ruiz', expect.stringContaining('are wrong: Omar Haddad; Nobody')]);
});

it('asks a chat model for the rest of a list, and says so if it stays short', async () => {
  const question = 'Which films did Ana Ruiz direct?';
  const whole = await answer(question, { proposer: 'LLM', ask: scripted('Salt Road', 'Night Ferry').ask });
  expect(whole).toMatchObject({ accepted: ['Night Ferry', 'Salt Road'], truncated: false });
  const short = await answer(question, { proposer: 'LLM', ask: scripted('Salt Road', 'none').ask });
  expect(short).toMatchObject({ text: 'Salt Road and more', truncated: true });
});

it('splits a question of two hops after a miss, and lets the network take the steps it is sure of', async () => {
  const { prompts, ask } = scripted('Tunis', '1. Who directed Salt Road?\n2. Where was #1 born?');
  const result = await answer('Where was the director of Salt Road born?', { proposer: 'LLM', ask });
  expect([statuses(result), prompts.length]).toEqual([[['Tunis FLAGGED'], ['Porto SUPPORTED']], 2]);
});

it('flags the answer of a split that changed the question', async () => {
  const { ask } = scripted('Ana Ruiz', 'Who stars in Salt Road?\nWhere was #1 born?', 'none');
  const result = await answer('Where was the director of Salt Road born?', { proposer: 'LLM', ask });
  expect([statuses(result), result.text]).toEqual([[['Ana Ruiz FLAGGED'], ['Tunis FLAGGED']], undefined]);
});

it('asks no chat model under AUTO when the network is sure', async () => {
  const { prompts, ask } = scripted();
  expect([(await answer('Who directed Salt Road?', { ask })).text, prompts]).toEqual(['Ana Ruiz', []]);
});
