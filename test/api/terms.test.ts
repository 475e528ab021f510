import { Api, csv } from '../support/api.js';

const api = await Api.start();

const ROWS = ['Ann,person,zorbs,Orvane,company', 'Bo,person,zorbs,Orvane,company', 'Ann,person,juggles,Red Set,qux'];
const UNMAPPED = 'head { unmappedTerms { nodes { kind label count examples { subject { label } } } } }';
const labels = async (graph) => (await api.graph(graph, UNMAPPED)).head.unmappedTerms.nodes.map(({ label }) => label);

async function decide(mutation, input) {
  const type = `${mutation[0].toUpperCase()}${mutation.slice(1)}Input`;
  return api.finished(
    (await api.request(`mutation ($input: ${type}!) { build: ${mutation}(input: $input) { id } }`, { input })).build.id,
  );
}

async function graphOf(...rows) {
  const graph = await api.createGraph();
  await api.build(graph, { sources: [csv('a.csv', ...rows)] });
  return graph;
}

it('lists the unmapped labels by count, with examples', async () => {
  const examples = (...names) => names.map((label) => ({ subject: { label } }));
  expect((await api.graph(await graphOf(...ROWS), UNMAPPED)).head.unmappedTerms.nodes).toEqual([
    { kind: 'PREDICATE', label: 'zorbs', count: 2, examples: examples('Ann', 'Bo') },
    { kind: 'PREDICATE', label: 'juggles', count: 1, examples: examples('Ann') },
    { kind: 'TYPE', label: 'qux', count: 1, examples: examples('Ann') },
  ]);
});

it('follows a mapping and an addition, in later builds too', async () => {
  const graph = await graphOf(...ROWS);
  await decide('mapGraphTerm', { graph, kind: 'PREDICATE', label: 'Zorbs', term: 'founded by', reversed: true });
  await decide('addOntologyTerm', { graph, kind: 'TYPE', label: 'qux', parents: ['product'] });
  await decide('addOntologyTerm', { graph, kind: 'PREDICATE', label: 'juggles', domain: ['person'], range: ['qux'] });
  await api.build(graph, { sources: [csv('b.csv', 'Cy,person,zorbs,Telmar,company')] });
  expect(await api.triples(graph, 'head', 'filter: {valid: true}')).toEqual([
    'Ann | juggles | Red Set',
    'Orvane | founded by | Ann',
    'Orvane | founded by | Bo',
    'Telmar | founded by | Cy',
  ]);
  expect([await labels(graph), await api.triples(graph, 'version(number: 1)')]).toEqual([
    [],
    expect.arrayContaining(['Ann | zorbs | Orvane']),
  ]);
});

it('keeps a label unmapped when a person says so', async () => {
  const graph = await graphOf('Ann,person,works for,Orvane,company');
  await decide('mapGraphTerm', { graph, kind: 'PREDICATE', label: 'works for', term: null });
  expect(await api.triples(graph)).toEqual(['Ann | works for | Orvane']);
});

it('keeps decisions through a change of ontology, and reports one that no longer applies', async () => {
  const graph = await graphOf(...ROWS);
  await decide('mapGraphTerm', { graph, kind: 'PREDICATE', label: 'zorbs', term: 'employer' });
  await decide('addOntologyTerm', { graph, kind: 'PREDICATE', label: 'juggles' });
  const text = '<urn:x:height> <http://www.w3.org/2000/01/rdf-schema#domain> <urn:x:Tower> .';
  const { problems } = await api.build(graph, { ontologyFiles: [{ name: 'o.ttl', text }] });
  expect(problems).toMatchObject([{ code: 'DECISION_LAPSED', message: expect.stringContaining('"zorbs"') }]);
  expect([(await labels(graph)).includes('zorbs'), (await labels(graph)).includes('juggles')]).toEqual([true, false]);
});

it.each([
  ['mapGraphTerm', { label: 'zorbs', term: 'nothing' }, /no predicate called "nothing"/],
  ['addOntologyTerm', { label: 'employer' }, /already has "employer"/],
  ['addOntologyTerm', { label: ' ' }, /A label needs/],
])('refuses %s with %j', async (mutation, input, message) => {
  await expect(decide(mutation, { graph: 'sample', kind: 'PREDICATE', ...input })).rejects.toThrow(message);
});
