import fc from 'fast-check';
import { run } from '../support/derive.js';

describe('mending by rule', () => {
  it('swaps a reversed triple, and records why', async () => {
    const { corrections, triples } = await run([
      'Ann [person] | director | Salt [film] // Ann is the director of Salt.',
    ]);
    const [{ correction, facts }] = corrections;
    expect(correction).toMatchObject({
      action: 'SWAP',
      decidedBy: 'RULE',
      violations: [{ rule: 'DOMAIN' }, { rule: 'RANGE' }],
      before: { triples: [{ subject: 'Ann', object: 'Salt' }] },
      after: { triples: [{ subject: 'Salt', object: 'Ann' }] },
      candidates: [{ action: 'SWAP' }],
    });
    expect([facts[0].quote.text, triples[0].triple.corrections]).toEqual([
      'Ann is the director of Salt.',
      [correction.key],
    ]);
  });

  it.each([
    [['1961 | date of birth | Ann [person]'], 'Ann | date of birth | 1961', 'SWAP'],
    [['Salt [film] | written by | Ann [person]'], 'Salt | screenwriter | Ann', 'REPLACE_PREDICATE'],
    [['Ann | employer | Orvane [company]'], 'Ann | employer | Orvane', 'ADD_SUBJECT_TYPE'],
    [['Ann [person] | employer | Orvane'], 'Ann | employer | Orvane', 'ADD_OBJECT_TYPE'],
    [
      ['Ann [person] | employer | Orvane [company] {start date: 1990}'],
      'Ann | employer | Orvane {start time | 1990}',
      'REPLACE_QUALIFIER',
    ],
    [
      [
        'Ann [person] | employer | A [company] {location: Oslo}',
        'Bo [person] | employer | A [company] {location: Oslo}',
      ],
      'Ann | employer | A {location | Oslo}',
      'ADD_QUALIFIER_TYPE',
    ],
  ])('mends %j', async (facts, expected, action) => {
    const { lines, actions, consistency } = await run(facts);
    expect([lines[0], actions]).toEqual([expected, [action]]);
    expect([consistency.validTriples, consistency.validQualifiers]).toEqual([
      consistency.triples,
      consistency.qualifiers,
    ]);
  });

  it.each([
    ['a type against the evidence', 'Oslo [city] | employer | Orvane [company]'],
    ['types that only this fact would justify', 'Ann | employer | Orvane'],
    ['a swap against the sentence', 'Ann [person] | directed by | Salt [film] // Ann was directed by Salt.'],
  ])('keeps a violation rather than make %s', async (_name, line) => {
    expect(await run([line])).toMatchObject({ actions: [], consistency: { triples: 1, validTriples: 0 } });
  });
});

describe('mending by the sentence', () => {
  it.each([
    [
      'Ann Lee [person] | place of death | Oslo [city] // Ann Lee was born in Oslo.',
      'Ann Lee | place of birth | Oslo',
      'REPLACE_PREDICATE',
    ],
    [
      'Telmar [company] | acquired | Orvane [company] // Orvane bought Telmar in 2016.',
      'Orvane | acquired | Telmar',
      'SWAP',
    ],
  ])('mends %s, although it breaks no rule', async (line, expected, action) => {
    const { lines, corrections, triples } = await run([line]);
    expect([lines, triples[0].triple.wordings]).toEqual([[expected], []]);
    expect(corrections.map(({ correction }) => correction)).toMatchObject([
      { action, decidedBy: 'MODEL', violations: [] },
    ]);
  });

  it('adds the types that the sentence shows', async () => {
    const { typesOf, consistency } = await run([
      'Ann Lee | place of birth | Tromsø // The painter Ann Lee was born in the town of Tromsø.',
    ]);
    expect([typesOf('Ann Lee'), typesOf('Tromsø'), consistency.validTriples]).toEqual([['person'], ['settlement'], 1]);
  });

  it('adds no type for a fact that the sentence does not say', async () => {
    const { actions, consistency } = await run([
      'Salt | employer | Orvane [company] // The film Salt was shown on a ferry owned by Orvane.',
    ]);
    expect([actions, consistency.validTriples]).toEqual([[], 0]);
  });
});

describe('mending by a model', () => {
  const LINES = [
    'Kestrel [qux] | headquarters | Oslo [city] // Kestrel ist ein Laden mit Sitz bei Oslo.',
    'Rome [city] | employer | Fiat [company] // Rome works for Fiat.',
  ];
  const reply = (prompt) =>
    prompt.includes('breaks a rule') ? '1: Kestrel is a organisation\n2: none of these' : '1: none of these';

  it('asks once for a passage, follows the answer, and pays for no decision twice', async () => {
    const decisions = new Map();
    const first = await run(LINES, { reply, decisions });
    expect(first.prompts).toHaveLength(1);
    expect(first.corrections.map(({ correction }) => correction)).toMatchObject([
      { action: 'ADD_SUBJECT_TYPE', decidedBy: 'MODEL', actor: 'scripted' },
    ]);
    expect(await run(LINES, { reply, decisions })).toMatchObject({ prompts: [], actions: first.actions });
    expect(await run(LINES, { decisions })).toMatchObject({ actions: first.actions });
  });

  it('leaves a small model out of it', async () => {
    expect(await run(LINES, { reply, small: true })).toMatchObject({ prompts: [], actions: [] });
  });

  it('ignores an answer that was not on offer', async () => {
    expect((await run(LINES, { reply: () => '1: Kestrel is a person' })).actions).toEqual([]);
  });
});

it('gives the same graph for the facts in any order', async () => {
  const lines = [
    'Ann | employer | Orvane [company]',
    'ORVANE | founded by | Ann',
    'Bo [person] | founded by | Orvane [firm]',
    'Orvane [ship] | made by | Kestrel [company]',
    'Salt [film] | written by | Bo',
    'Ann | born in | Oslo [city]',
  ];
  const expected = (await run(lines)).lines.sort();
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(lines, { minLength: lines.length }), async (shuffled) => {
      expect((await run(shuffled)).lines.sort()).toEqual(expected);
    }),
    { seed: 1, numRuns: 15 },
  );
});
