import { realAnswering, triplesOf } from '../support/answering.js';

const open = await realAnswering();

const { answer, judge } = await open(
  triplesOf([
    ['Ida Berg', 'works for', 'Orvane', { 'start time': '2010', 'end time': '2015', role: 'welder' }],
    ['Ida Berg', 'works for', 'Telmar', { 'start time': '2016', role: 'foreman' }],
    ['Omar Haddad', 'works for', 'Telmar', { 'start time': '2010' }],
    ['Telmar', 'chief executive', 'Lena Voss', { start: '2001', end: '2011' }],
    ['Telmar', 'chief executive', 'Jo Pike', { start: '2012' }],
    ['Lena Voss', 'place of birth', 'Bonn'],
    ['Jo Pike', 'place of birth', 'Leeds'],
    ['Telmar', 'acquired', 'Brisk', { date: '4 May 2019', price: '$40 million' }],
    ['Telmar', 'acquired', 'Kestrel', { date: '2021' }],
    ['Orvane', 'sold', 'Pump K4', { text: 'Orvane sold Pump K4 for scrap.' }],
    ['Orvane', 'sold', 'Pump K7', { text: 'Trade was slow. Orvane sold Pump K7 in March 2018.' }],
    ['Orvane', 'sold', 'Pump K5', { text: 'In 2020, Orvane sold Pump K5.' }],
    ['Orvane', 'sold', 'Pump K6', { text: 'Orvane, founded in 2020, sold Pump K6 and bought a crane for scrap.' }],
    ['Salt Road', 'starring', 'Ana Ruiz'],
    ['Salt Road', 'directed by', 'Max Auer'],
    ['Salt Road', 'release date', '2 June 1987'],
    ['Blue Hour', 'produced by', 'Norfilm'],
    ['Blue Hour', 'directed by', 'Max Auer'],
    ['Blue Hour', 'release date', '9 May 1990'],
  ]),
);

it.each([
  ['When did Ida Berg start working for Telmar?', ['2016']],
  ['In what role did Ida Berg work for Orvane?', ['welder']],
  ['How much did Telmar pay for Brisk?', ['$40 million']],
  ['Who does Ida Berg work for?', ['Telmar']],
  ['Who did Ida Berg work for?', ['Orvane', 'Telmar']],
  ['Who did Ida Berg work for in 2013?', ['Orvane']],
  ['In 2017, who did Ida Berg work for?', ['Telmar']],
  ['Who did Ida Berg work for in 2005?', []],
  ['Who works for Orvane?', []],
  ['Who is the current chief executive of Telmar?', ['Jo Pike']],
  ['Where was the chief executive of Telmar born?', ['Leeds']],
  ['What did Telmar acquire in 2019?', ['Brisk']],
  ['What did Telmar acquire on 3 May 2021?', []],
  ['Which film directed by Max Auer was released in 1987?', ['Salt Road']],
  ['Who directed the film that stars Ana Ruiz and was produced by Norfilm?', []],
])('decides %j by the statements', async (question, accepted) => {
  expect((await answer(question)).accepted).toEqual(accepted);
});

it.each([
  ['What did Orvane sell for scrap?', ['Pump K4']],
  ['What did Orvane sell in 2018?', ['Pump K7']],
  ['What did Orvane sell in 2020?', ['Pump K5']],
  ['What did Orvane sell at auction?', []],
])('decides %j by the source sentences', async (question, accepted) => {
  expect((await answer(question)).accepted).toEqual(accepted);
});

it('says why a fact does not count', async () => {
  expect(await judge('Who does Ida Berg work for?', ['Orvane'])).toMatchObject([
    { status: 'FLAGGED', reason: 'It rests on a fact that ended in 2015.' },
  ]);
  expect(await judge('What did Orvane sell in 2018?', ['Pump K6'])).toMatchObject([
    { status: 'UNVERIFIABLE', reason: 'No source says "in 2018" of it.' },
  ]);
});
