import { extractPassage } from '../../src/construct/extract.js';
import { parseFactLines } from '../../src/construct/fact-lines.js';
import { readPlainText } from '../../src/formats/plain-text.js';

const extract = (text, reply, { cutOff = false, small = false } = {}) =>
  extractPassage(readPlainText(text).passages[0], async () => ({ text: reply, cutOff }), small);

it('reads facts among chatter, lists and fences', () => {
  const reply =
    'Sure:\n```\n1. **Ann** [person] | worked for | Orvane (Oslo) [company] {start time: 1990 [date]} {role: cook}\n- a | | b\n```';
  expect(parseFactLines(reply)).toEqual([
    {
      subject: 'Ann',
      subjectType: 'person',
      predicate: 'worked for',
      object: 'Orvane (Oslo)',
      objectType: 'company',
      qualifiers: [
        { predicate: 'start time', object: '1990', objectType: 'date' },
        { predicate: 'role', object: 'cook' },
      ],
    },
  ]);
});

it.each([
  ['Ann Lee is a cook. She was born on 1 July 1986.', 'Ann Lee | born | 1986-07-01', 'She was born on 1 July 1986.'],
  ['青河公司收购了白岭公司。', '青河公司 | 收购 | 白岭公司', '青河公司收购了白岭公司。'],
  ['Orvane did not acquire Telmar.', 'Orvane | did not acquire | Telmar', 'Orvane did not acquire Telmar.'],
  [
    'In May, Orvane bought Telmar, but not Brisk.',
    'Orvane | bought | Telmar',
    'In May, Orvane bought Telmar, but not Brisk.',
  ],
])('quotes the sentence of %j', async (text, reply, quote) => {
  const { facts, heldOut } = await extract(text, reply);
  expect([facts.map((fact) => fact.quote.text), heldOut]).toEqual([[quote], []]);
});

it.each([
  ['Pump K4 feeds Tank 9.', 'Pump K4 | feeds | Harbour Bank', '"Harbour Bank" is not in the passage'],
  ['Pump K4 feeds Tank 91.', 'Pump K4 | feeds | Tank 9', '"Tank 9" is not in the passage'],
  ['Tank 9 lies north of the gate.', 'Tank 9 | lies | north of', '"north of" is only part of a name'],
  ['Orvane is backed by the council.', 'Orvane | backed | by the council', '"by the council" is only part of a name'],
  ['Orvane is a firm.', 'Orvane [firm] | name | Orvane [name]', 'it links a thing to itself'],
  ['She feeds Tank 9.', 'She | feeds | Tank 9', '"She" names nothing'],
  ['Orvane did not acquire Telmar.', 'Orvane | acquired | Telmar', 'it leaves out its sentence\'s "not"'],
  ['Orvane plans to acquire Telmar.', 'Orvane | acquired | Telmar', 'it leaves out its sentence\'s "plans to"'],
  ['Orvane denied acquiring Telmar.', 'Orvane | acquired | Telmar', 'it leaves out its sentence\'s "denied"'],
  ['Orvane acquires Telmar if the board agrees.', 'Orvane | acquires | Telmar', 'it leaves out its sentence\'s "if"'],
  ['Did Orvane acquire Telmar?', 'Orvane | acquired | Telmar', 'its sentence is a question'],
])('holds out what %j does not state', async (text, reply, reason) => {
  expect(await extract(text, reply)).toMatchObject({ facts: [], heldOut: [{ reason }] });
});

it('keeps a fact without its invented qualifier', async () => {
  const { facts, heldOut } = await extract(
    'Orvane bought Telmar in 2016.',
    'Orvane | bought | Telmar {year: 2016} {price: 9 million}',
  );
  expect([facts[0].qualifiers, heldOut.length]).toEqual([[{ predicate: 'year', object: '2016' }], 1]);
});

it('tells a text with no facts from a reply that failed', async () => {
  expect(await extract('Hello.', 'None.')).toEqual({ facts: [], heldOut: [] });
  await expect(extract('Hello.', '')).rejects.toThrow(/did not reply in the form/);
  await expect(extract('Ann owns Bo.', 'Ann | owns | Bo', { cutOff: true })).rejects.toThrow(/ran out of tokens/);
});
