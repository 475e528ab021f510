import { heldDuring, isAboutThePresent } from '../../src/answer/period.js';
import { during } from '../../src/graph/interval.js';

it.each([
  [{ start: '2010', end: '2015' }, '2010', true],
  [{ start: '2010', end: '2015' }, '2015-06', true],
  [{ start: '2010', end: '2015' }, '2016', false],
  [{ start: '2010-06-01' }, '2010', true],
  [{ start: '2010-06-01' }, '2010-05', false],
  [{ end: '2015' }, '2012', undefined],
  [{ points: ['2019-05-04'] }, '2019', true],
  [{ points: ['2019-05-04'] }, '2019-06', false],
  [{ points: ['2019'] }, '2019-05-04', undefined],
])('says whether %j held during %s', (dates, period, held) => {
  expect(heldDuring({ points: [], ...dates }, during(period))).toBe(held);
});

it.each([
  ['who works for', true],
  ['who is employed by', true],
  ['employees of', true],
  ['who worked for', false],
  ['who has worked for', false],
  ['who ran', false],
  ['who are the former employees of', false],
])('says whether %j is about the present', (words, present) => {
  expect(isAboutThePresent(words.split(' '))).toBe(present);
});
