import { realAnswering, triplesOf } from '../support/answering.js';

const open = await realAnswering();

const { answer } = await open([
  ...triplesOf([
    ['Daniel Okafor', 'works for', 'Orvane'],
    ['Ada Okafor', 'works for', 'Telmar'],
    ['Mira Halvorsen', 'works for', 'Brisk'],
  ]),
  { subject: 'Mercury', subjectId: 'planet', predicate: 'orbits', object: 'Sun' },
  { subject: 'Mercury', subjectId: 'ship', predicate: 'built by', object: 'Ferro Works' },
  { subject: 'Mercury', subjectId: 'car', predicate: 'built by', object: 'Dunn Motors' },
]);

it.each([
  ['Who does Halvorsen work for?', ['Brisk'], '"Halvorsen" was read as Mira Halvorsen.'],
  ['Who does Ada Okafro work for?', ['Telmar'], '"Ada Okafro" was read as Ada Okafor.'],
  ['Who does Okafor work for?', [], expect.stringContaining('"Okafor" may be Ada Okafor or Daniel Okafor.')],
  ['What does Mercury orbit?', ['Sun'], undefined],
  ['Who built Mercury?', [], expect.stringMatching(/may be Mercury <\w+> or Mercury <\w+>/)],
])('answers %j', async (question, accepted, reason) => {
  expect(await answer(question)).toMatchObject({ accepted, reason });
});
