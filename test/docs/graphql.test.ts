import { readFileSync } from 'node:fs';
import { buildSchema, parse, validate } from 'graphql';
import { blocks, faultsAmong } from './manual.js';

// Federation's directives are linked, not defined, so the SDL does not validate alone.
const schema = buildSchema(readFileSync('schema/subgraph.graphql', 'utf8'), { assumeValidSDL: true });

const isSchema = ({ value }) => value.startsWith('type ');

const inside = (among, pattern, read = (text) => text) =>
  among.flatMap(({ place, value }) => [...value.matchAll(pattern)].map(([, text]) => ({ place, value: read(text) })));

const queryOf = (body) => JSON.parse(body).query;

function faultOf({ value }) {
  try {
    return validate(schema, parse(value))[0]?.message;
  } catch (error) {
    return error.message;
  }
}

it.each([
  { where: 'GraphQL blocks', least: 15, examples: blocks('graphql').filter((block) => !isSchema(block)) },
  {
    where: 'programs',
    least: 3,
    examples: inside(blocks('js', 'ts', 'tsx'), /`\s*((?:query\b|mutation\b|subscription\b|\{)[^`]*)`/g),
  },
  { where: 'curl commands', least: 1, examples: inside(blocks('sh', 'console'), /'(\{\s*"query"[^']*)'/g, queryOf) },
])('has only valid operations in $where', ({ examples, least }) => {
  expect(examples.length).toBeGreaterThanOrEqual(least);
  expect(faultsAmong(examples, faultOf)).toEqual([]);
});

it("quotes the example subgraph's schema as it is", () => {
  const source = readFileSync('examples/supergraph/notes.graphql', 'utf8');
  const excerpts = blocks('graphql').filter(isSchema);
  expect(excerpts).not.toEqual([]);
  expect(faultsAmong(excerpts, ({ value }) => value.split('\n').find((line) => !source.includes(line)))).toEqual([]);
});

it.each([
  ['{ graph(name: "sample") { title } }', /Cannot query field "title"/],
  ['{ askGraph(input: { graph: "sample" }) { text } }', /question.* was not provided/],
  ['{ graph(name: "sample") { name }', /Syntax Error/],
])('would notice the fault in %s', (value, fault) => {
  expect(faultOf({ value })).toMatch(fault);
});
