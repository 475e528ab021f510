import { checkText } from '../../src/answer/claims/check-text.js';
import { realReaders } from '../support/encoder.js';
import { FIRMS, realKnowledge, SINGLES } from '../support/knowledge.js';

const open = await realKnowledge();
const firms = await open(FIRMS, SINGLES);
const { check } = realReaders();
const MARKS = { SUPPORTED: '+', CONTRADICTED: '-', NOT_IN_GRAPH: '?', UNCHECKED: '.' };

const marked = async (text, question?, graph = firms) =>
  (await checkText(graph, check, { text, question })).map((claim) => `${MARKS[claim.status]} ${claim.text}`);

it.each([
  [
    'Alder was founded by Sofia Marek in 1998 and is based in Lyon.',
    ['+ Alder was founded by Sofia Marek', '+ in 1998', '- and is based in Lyon.'],
  ],
  [
    'Nora Quist was born in Graz, and is a convicted fraudster.',
    ['+ Nora Quist was born in Graz', '. and is a convicted fraudster.'],
  ],
  [
    'Nora Quist works for Alder. She was born on March 3rd, 1970.',
    ['+ Nora Quist works for Alder.', '+ She was born on March 3rd, 1970.'],
  ],
  ['Alder is not the owner of Aurora.', ['- Alder is not the owner of Aurora.']],
  ["Alder isn't based in Lyon but in Leeds.", ["+ Alder isn't based in Lyon", '+ but in Leeds.']],
  ['Omar Haddad works for Alder.', ['- Omar Haddad works for Alder.']],
  ['Omar Haddad worked for Alder in 2020.', ['+ Omar Haddad worked for Alder', '- in 2020.']],
  ['Cedar has more than 400 employees.', ['+ Cedar has more than 400 employees.']],
  ['Cedar has 431 employees.', ['- Cedar has 431 employees.']],
  ['Borealis has a length of 300 metres.', ['+ Borealis has a length of 300 metres.']],
  ['Dunmore acquired Cedar for €125 million.', ['+ Dunmore acquired Cedar', '? for €125 million.']],
  ['Alder was founded by Zed Vorn.', ['? Alder was founded by Zed Vorn.']],
  ['The founder of Alder was born in Lyon.', ['+ The founder of Alder was born in Lyon.']],
  [
    'Sure! About **Alder**:\n\n- **Founded:** 1998\n- **Based in:** Graz\n\nAnything else?',
    ['. Sure!', '. About **Alder**', '+ Founded:** 1998', '- Based in:** Graz', '. Anything else?'],
  ],
])('marks %j', async (text, claims) => {
  expect(await marked(text)).toEqual(claims);
});

it.each([
  'Cedar acquired Dunmore.',
  'Nora Quist is the CEO of Alder.',
  'Nora Quist left Alder.',
  'Alder is based near Leeds.',
  'Alder is based in New Leeds.',
  'Alder laid off 1200 employees.',
  'Sofia Marek sold Alder.',
  'Nora Quist died in Graz.',
  "Nora Quist's brother was born in Graz.",
  'Dunmore did not acquire Cedar.',
  'Dunmore may acquire Cedar.',
  'If Dunmore acquired Cedar, prices will rise.',
  'It is false that Alder is based in Leeds.',
  'Is Alder based in Leeds?',
  'Nora Hansen was born in Graz.',
  'Sofia Marek does not work for Birch.',
  '```\nAlder is based in Leeds\n```',
])('vouches for no part of %j', async (text) => {
  expect((await marked(text)).filter((claim) => claim.startsWith('+'))).toEqual([]);
});

it('finds the false link between two true facts', async () => {
  expect(await marked('Nora Quist, who was born in Graz, founded Birch, which is based in Lyon.')).toContain(
    '? founded Birch',
  );
});

it.each([
  ['Who founded Alder?', 'It was Sofia Marek.', '+'],
  ['Who founded Alder?', 'Nora Quist.', '?'],
  ['Is Alder based in Lyon?', 'Yes.', '-'],
  ['How many ships are there?', 'There are 3 ships.', '+'],
  ['How many ships are there?', '4', '-'],
  ['Where was Nora Quist born?', 'She was born in Graz.', '+'],
])('judges a bare answer to %j: %j', async (question, text, mark) => {
  expect(await marked(text, question)).toEqual([`${mark} ${text}`]);
});

it('gives spans in order that cover every word, also after an emoji', async () => {
  const text = '😀 Alder (founded 1998) is based in Leeds.Its revenue is €40 million;\r\nthat is all.';
  const claims = await checkText(firms, check, { text });
  expect(claims.map(({ start, end }) => text.slice(start, end))).toEqual(claims.map((claim) => claim.text));
  expect(claims.flatMap((claim) => claim.text.match(/\w+/g) ?? [])).toEqual(text.match(/\w+/g));
  expect(claims.filter(({ status }) => status === 'SUPPORTED')).toHaveLength(3);
});

it('shows both sides of a disputed fact', async () => {
  const graph = await open('Alder: company | based in = Leeds | based in = Lyon', SINGLES);
  const [{ reason, paths }] = await checkText(graph, check, { text: 'Alder is based in Leeds.' });
  expect([reason, paths.length]).toEqual(['The sources disagree on "based in" of Alder: Leeds or Lyon.', 2]);
});

it.each([
  [' ', 'BAD_USER_INPUT'],
  ['a'.repeat(20_001), 'LIMIT_EXCEEDED'],
])('refuses an empty or a long text', async (text, code) => {
  await expect(checkText(firms, check, { text })).rejects.toMatchObject({ code });
});
