import { isOnly } from '../../src/answer/english/places.js';

it.each([
  ['oslo', true, false],
  ['new york', true, false],
  ['norway', false, true],
  ['singapore', false, false],
  ['orvane', false, false],
])('knows whether %s is only a city or only a country', (name, city, country) => {
  expect([isOnly('city', name.split(' ')), isOnly('country', name.split(' '))]).toEqual([city, country]);
});
