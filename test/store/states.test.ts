import { jest } from '@jest/globals';
import { States } from '../../src/store/states.js';

it('keeps a version that is larger than the cache, beside a small graph and until the next one is loaded', async () => {
  const states = new States();
  const [huge, small] = ['huge', 'small'].map((id) => ({ id, name: id, epoch: 0 }));
  const atHand = [];
  const load = jest.spyOn(states, 'load').mockImplementation(async (graph, number) => {
    await Promise.resolve();
    atHand.push([...states.states.keys()].sort());
    const tripleCount = graph.id === 'huge' ? 5_000_000 : 100;
    return { graph, version: { number }, snapshot: { tripleCount }, ontology: { types: new Map() } };
  });
  for (const [graph, number] of [
    [huge, 1],
    [small, 1],
    [huge, 1],
    [huge, 2],
  ])
    await states.at(graph, number);
  expect(load).toHaveBeenCalledTimes(3);
  expect(atHand.at(-1)).toEqual(['huge 0 1', 'small 0 1']);
  expect([...states.states.keys()]).not.toContain('huge 0 1');
});
