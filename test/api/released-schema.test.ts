import { readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';

// Federation's directives are linked, not defined, so the SDL does not validate alone.
const schemaOf = (sdl) => buildSchema(sdl, { assumeValidSDL: true });

const breakingChanges = (before, after) =>
  findBreakingChanges(schemaOf(before), schemaOf(after)).map(({ description }) => description);

// transport.test.ts checks that this file is what the code prints.
const current = readFileSync('schema/subgraph.graphql', 'utf8');

it('breaks no client of the released schema', () => {
  expect(breakingChanges(readFileSync('schema/released.graphql', 'utf8'), current)).toEqual([]);
});

it.each([
  { name: 'a renamed field', from: ' askGraph(', to: ' ask(', found: [/Query\.askGraph was removed/] },
  { name: 'a new required argument', from: ' askGraph(', to: ' askGraph(why: ID!, ', found: [/required arg.* why/] },
  { name: 'a new optional argument', from: ' askGraph(', to: ' askGraph(why: ID, ', found: [] },
])('judges $name', ({ from, to, found }) => {
  expect(breakingChanges(current, current.replace(from, to))).toEqual(found.map((each) => expect.stringMatching(each)));
});
