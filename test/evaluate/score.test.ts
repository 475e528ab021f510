import { decidingVerdict } from '../../src/evaluate/evidence.js';
import { differenceOf, isRight } from '../../src/evaluate/match.js';
import { precisionCurve, summarize } from '../../src/evaluate/score.js';

const named = (...names) => names.map((name) => ({ names: [name].flat() }));

it.each([
  ['Zoë O’Neil', "zoe o'neil", true],
  ['2.5 million', '2,500,000', true],
  ['5 March 2020', '2020-03-05', true],
  ['three', '3', true],
  ['Yes', 'true', true],
  ['120', '120 km', true],
  ['120 kilometres', '120km', true],
  ['$5m', 'USD 5,000,000', true],
  ['0.3', '0.30000000000000004', true],
  ['120 kg', '120 km', false],
  ['€5', '$5', false],
  ['-5', '5', false],
  ['AA-', 'AA', false],
  ['C++', 'C', false],
  ['no', 'true', false],
  ['1990', '1990s', false],
  ['2020', '2020-03-05', false],
  ['2.5 million', '2,512,000', false],
  ['12345678901234567890', '12345678901234567891', false],
  ['Ann', 'Ann Lee', false],
])('takes %s for %s: %s', (expected, given, right) => {
  expect(isRight([[expected]], named(given))).toBe(right);
});

it.each([
  ['33.33', true],
  ['33.3333333333333333', true],
  ['33.4', false],
  ['33.33 kg', false],
  ['0.0 thousand', false],
])('takes %s for an average of 33.3333 km: %s', (expected, right) => {
  const average = { names: [], value: { value: '33.3333', unit: 'km' }, isInexact: true };
  expect(isRight([[expected]], [average])).toBe(right);
});

it.each([
  ['in another order', named('Bo', 'Ann'), [], []],
  ['by an alias of either side', named(['A. Lee', 'Ann'], 'Robert'), [], []],
  ['where a greedy pairing would fail', named(['Ann', 'Bo'], 'Ann'), [], []],
  ['that is partial', named('Ann'), ['Bo'], []],
  ['with an extra', named('Ann', 'Bo', 'Cy'), [], ['Cy']],
  ['with a namesake', named('Ann', 'Ann', 'Bo'), [], ['Ann']],
  ['of one entity with both names', named(['Ann', 'Bo']), ['Bo'], []],
])('compares a list %s', (_, given, missing, extra) => {
  const expected = [['Ann'], ['Bo', 'Robert']];
  const found = differenceOf(expected, given);
  expect([found.missing.map(([name]) => name), found.extra.map(({ names }) => names[0])]).toEqual([missing, extra]);
  expect(isRight(expected, given)).toBe(missing.length + extra.length === 0);
});

const trial = (expected, risks, more = {}) => ({
  expected: expected.map((name) => [name]),
  reply: {
    outcome: Object.keys(risks).length > 0 ? 'ANSWERED' : 'REFUSED',
    answers: Object.entries(risks).map(([name, risk]) => ({ names: [name], risk })),
    milliseconds: 10 * expected.length,
    ...more,
  },
});

const TRIALS = [
  trial(['4'], { 4: undefined }),
  trial(['a', 'b'], { a: 0.1, b: 0.2 }),
  trial(['a'], { a: 0.1, x: 0.3 }),
  trial([], { x: 0.4 }),
  trial(['a'], { a: 0.4 }, { isPartial: true }),
  trial(['a'], {}),
  trial([], {}),
  trial([], {}, { outcome: 'FAILED' }),
];

it('counts each question once, and takes no failure for a refusal', () => {
  expect(summarize(TRIALS)).toEqual({
    questions: 8,
    right: 2,
    rightlyRefused: 1,
    refused: 1,
    wrong: 3,
    failed: 1,
    accuracy: 3 / 8,
    precision: 2 / 5,
    coverage: 5 / 8,
    milliseconds: { median: 10, p95: 20 },
  });
});

it('grades each reply anew at each threshold', () => {
  expect(precisionCurve(TRIALS).map(Object.values)).toEqual([
    [0, 1, 1 / 8],
    [0.1, 2 / 3, 3 / 8],
    [0.2, 1, 3 / 8],
    [0.3, 2 / 3, 3 / 8],
    [0.4, 2 / 5, 5 / 8],
  ]);
});

it.each([
  [['a', 'b'], { a: 0.1, b: 0.3, x: 0.9 }, ['b', true]],
  [['a'], { a: 0.1, x: 0.4, y: 0.2 }, ['y', false]],
  [[], { x: 0.1 }, ['x', false]],
  [['a', 'b'], { a: 0.1 }, undefined],
])('lets one verdict speak for %j, given %j', (names, risks, deciding) => {
  const { expected, reply } = trial(names, risks);
  const found = decidingVerdict(expected, reply.answers);
  expect(found && [found.verdict.names[0], found.isRight]).toEqual(deciding);
});
