import { termsIn } from '../../src/graph/document-terms.js';
import { builtInOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { run } from '../support/derive.js';

const subjects = async (...names) =>
  (await run(names.map((name) => `${name} | near | Z //  // a.txt`))).entities.length - 1;

it.each([
  [['Orvane Ltd. [company]', 'ORVANE  LTD [firm]', 'orvane-ltd'], 1],
  [['Verano [ship]', 'Verano [town]'], 2],
  [['Ann [person]', 'Ann [footballer]'], 1],
  [['Model 3.1', 'Model 31', 'Model 3-1'], 3],
  [['C', 'C++', 'C#'], 3],
  [['青河公司', '白岭公司'], 2],
])('makes of %j %i entities', async (names, count) => {
  expect(await subjects(...names)).toBe(count);
});

it("keeps a document's own terms apart", async () => {
  const { entities } = await run(['the Supplier | near | A // x // a.txt', 'the Supplier | near | B // x // b.txt']);
  expect(entities.filter(({ label }) => label === 'the Supplier')).toHaveLength(2);
});

it('merges only equal names with the ontology NONE', async () => {
  const ontology = new Ontology(await builtInOntology('NONE'));
  expect(await run(['Ann | wrote | Salt', 'ann | wrote | Salt'], { ontology })).toMatchObject({
    lines: ['Ann | wrote | Salt', 'ann | wrote | Salt'],
    actions: [],
  });
});

it('keeps IRIs, redirects the younger of a merge, and reuses none', async () => {
  const lines = ['Orvane Robotics [company] | near | Oslo', 'Orvane Robotics Group [company] | near | Oslo'];
  const first = await run([...lines, 'Gone | near | Oslo']);
  const second = await run([...lines, 'New | near | Oslo'], { earlier: first, reply: () => '1: the same thing' });
  expect(second.entities[0]).toMatchObject({
    iri: first.iriOf('Orvane Robotics'),
    formerIris: [first.iriOf('Orvane Robotics Group')],
  });
  expect(second.corrections.map(({ correction }) => correction)).toMatchObject([
    { action: 'MERGE_ENTITIES', decidedBy: 'MODEL' },
  ]);
  expect(first.entities.map(({ iri }) => iri)).not.toContain(second.iriOf('New'));
});

it.each([
  [['Mira Halvorsen [person]', 'Halvorsen [person]', 'Dr Halvorsen'], 1],
  [['Newell Convers Wyeth [painter]', 'N. C. Wyeth [person]', 'Wyeth [person]'], 1],
  [['Mira Halvorsen [person]', 'Per Halvorsen [person]', 'Halvorsen [person]'], 3],
  [['Paul Roy [person]', 'Paul Roy Jr. [person]'], 2],
  [['Michael Jordan [person]', 'Jordan [country]'], 2],
  [['National Ferry League [organisation]', 'NFL'], 1],
  [['Atari, Inc. [company]', 'Atari [company]'], 1],
  [['Orvane Ltd [company]', 'Orvane GmbH [company]', 'Orvane [company]'], 3],
  [['University of Leeds [university]', 'Leeds [city]'], 2],
  [['Connecticut River [river]', 'Connecticut [state]'], 2],
  [['Tank 9 [tank]', 'Tank 91 [tank]', 'Tank [tank]'], 3],
])('resolves the short forms among %j to %i entities', async (names, count) => {
  expect(await subjects(...names)).toBe(count);
});

it('resolves a surname within its document alone, and records the merge', async () => {
  const { lines, corrections } = await run([
    'Mira Halvorsen [person] | near | A //  // a.txt',
    'Halvorsen [person] | near | B //  // a.txt',
    'Per Halvorsen [person] | near | C //  // b.txt',
    'Halvorsen [person] | near | D //  // b.txt',
  ]);
  expect(lines.map((line) => line.split(' ')[0])).toEqual(['Mira', 'Mira', 'Per', 'Per']);
  expect(corrections.map(({ correction }) => correction.actor)).toEqual(['short-form', 'short-form']);
});

it('finds an alias that another document spells out, unless two do so differently', async () => {
  const league = 'Nordic Ferry League | near | A // The Nordic Ferry League (NFL) is near A. // a.txt';
  const uses = ['NFL | near | B // NFL is near B. // a.txt', 'NFL | near | C // NFL is near C. // c.txt'];
  const rival = ['NFL | near | D // The New Film Lab (NFL) is near D. // d.txt'];
  expect((await run([league, ...uses])).lines[2]).toMatch(/^Nordic Ferry League/);
  expect((await run([league, ...uses, ...rival])).lines[2]).toMatch(/^NFL/);
});

it.each([
  [
    'It is made between Orvane Ltd (the "Supplier") and Telmar AS (the "Customer").',
    { Supplier: 'Orvane Ltd', Customer: 'Telmar AS' },
  ],
  [
    'Between Orvane, Inc., a Delaware corporation with offices at 4 High Street (“Vendor”), and us.',
    { Vendor: 'Orvane, Inc.' },
  ],
  ['Mira Halvorsen (hereinafter referred to as the "Tenant") signs.', { Tenant: 'Mira Halvorsen' }],
  ['"Supplier" means Orvane Mills Ltd.', { Supplier: 'Orvane Mills Ltd.' }],
  ['Supplier: Orvane Mills\nCustomer: Telmar', { Supplier: 'Orvane Mills', Customer: 'Telmar' }],
  [
    'The flour made by Orvane (the "Goods") and the shop at 4 High Street (the "Premises").',
    { Goods: undefined, Premises: undefined },
  ],
  ['This Supply Agreement (the "Agreement") starts today.', { Agreement: 'Supply Agreement' }],
])('reads the terms of %j', (text, expected) => {
  const terms = termsIn(text);
  const meaningOf = (name) => terms.find((term) => term.name === name && term.meaning)?.meaning;
  expect(terms.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(expected)));
  expect(Object.keys(expected).map(meaningOf)).toEqual(Object.values(expected));
});
