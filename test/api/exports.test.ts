import { parse } from 'csv-parse/sync';
import { findAll, textContent } from 'domutils';
import fc from 'fast-check';
import { parseDocument } from 'htmlparser2';
import { Parser, Store } from 'n3';
import { Api } from '../support/api.js';

const api = await Api.start();
const exported = async (graph, format) => (await api.fetch(`/graphs/${graph}/exports/${format}`)).text();

const TERM = '{ ... on GraphEntity { iri } ... on GraphLiteral { label value datatype language unit } }';

/** All that a reader can see of a graph's content. Blank nodes get new names. */
async function contentOf(graph) {
  const { head } = await api.graph(
    graph,
    `head { consistency { triples validTriples qualifiers validQualifiers }
    entities(first: 1000) { nodes { iri label aliases types { iri } } }
    triples(first: 1000) { nodes { subject { iri } predicate { iri label } object ${TERM} qualifiers { predicate { iri } object ${TERM} } } } }`,
  );
  const sorted = ({ nodes }) => nodes.map((node) => JSON.stringify(node).replace(/_:\w+/g, '_:')).sort();
  return [head.consistency, sorted(head.entities), sorted(head.triples)];
}

const ODD = [
  '=1+1',
  '+x',
  '@a',
  '-b',
  'a;=b',
  '"',
  "it's <b>&amp;",
  '\\',
  '青河',
  '😀',
  '__proto__',
  '1 July 1986',
  '€2.5 million',
  '5 km',
  '5 mi',
  '1990',
  '-5',
];
const label = fc.oneof(
  fc.constantFrom(...ODD),
  fc.string({ minLength: 1, maxLength: 8, unit: 'grapheme' }).map((text) => `x${text}`),
);
const predicate = fc.constantFrom('works for', 'bought', 'born', 'a/b #c?', 'start time');
const row = fc.record({
  subject: label,
  subjectType: fc.constantFrom('person', 'company', 'odd <type>', undefined),
  predicate,
  object: label,
  qualifiers: fc.array(fc.record({ predicate, object: label }), { maxLength: 2 }),
});
const RDF = `@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<e:a> rdfs:label "Ä"@de, "A"@en ; <e:p> "two\\nlines", 01, [ <e:q> <schema:name> ] ; a <e:T> {| <e:since> 1990 |} .
<e:alone> a <e:T> .`;

const graph = await api.createGraph();
await api.build(graph, {
  sources: [
    { name: 'a.json', text: JSON.stringify(fc.sample(row, { seed: 1, numRuns: 200 })) },
    { name: 'b.ttl', text: RDF },
  ],
});

it.each([
  ['turtle', 'a.ttl'],
  ['nquads', 'a.nq'],
  ['jsonld', 'a.jsonld'],
  ['jsonl', 'a.jsonl'],
])('imports its %s export to an equal graph', async (format, name) => {
  const copy = await api.createGraph();
  expect((await api.build(copy, { sources: [{ name, text: await exported(graph, format) }] })).problems).toEqual([]);
  expect(await contentOf(copy)).toEqual(await contentOf(graph));
});

it("keeps the sources' wordings, and adds nothing when a graph imports its own export", async () => {
  const [before, text] = [await contentOf('sample'), await exported('sample', 'turtle')];
  const copy = await api.createGraph();
  for (const name of [copy, 'sample']) await api.build(name, { sources: [{ name: 'own.ttl', text }] });
  expect(await contentOf('sample')).toEqual(before);
  const wordings = (turtle) => turtle.match(/[wW]ording "[^"]+"/g).sort();
  expect(wordings(await exported(copy, 'turtle'))).toEqual(wordings(text));
});

it.each(['csv', 'neo4j-nodes', 'neo4j-relationships'])('has no formula in its %s export', async (format) => {
  const cells = parse(await exported(graph, format), { bom: true }).flat();
  expect(cells.length).toBeGreaterThan(500);
  expect(cells.filter((cell) => /^[=+@-]/.test(cell) && isNaN(cell))).toEqual([]);
});

it('has the same nodes and edges in GraphML and for Neo4j, with labels as text', async () => {
  const [nodes, edges] = await Promise.all(
    ['nodes', 'relationships'].map(async (part) => parse(await exported(graph, `neo4j-${part}`), { columns: true })),
  );
  const xml = parseDocument(await exported(graph, 'graphml'), { xmlMode: true }).children;
  const all = (wanted) => findAll(({ name }) => name === wanted, xml);
  const ids = nodes.map((node) => node['id:ID']);
  expect(all('node').map(({ attribs }) => attribs.id)).toEqual(ids);
  expect(all('edge').map(({ attribs }) => [attribs.source, attribs.target])).toEqual(
    edges.map((edge) => [edge[':START_ID'], edge[':END_ID']]),
  );
  expect(edges.filter((edge) => !ids.includes(edge[':END_ID']))).toEqual([]);
  expect(edges).toHaveLength((await contentOf(graph))[0].triples);
  expect(all('data').map(textContent)).toContain("it's <b>&amp;");
});

it('traces a triple to its sentence, its source and its repair in PROV-O', async () => {
  const store = new Store(new Parser().parse(await exported('sample', 'provenance')));
  const [PROV, LABEL] = ['http://www.w3.org/ns/prov#', 'http://www.w3.org/2000/01/rdf-schema#label'];
  const follow = (nodes, ...links) =>
    links.reduce((from, link) => from.flatMap((node) => store.getObjects(node, link)), nodes).map(({ value }) => value);
  const founded = store.getSubjects(
    'http://www.w3.org/1999/02/22-rdf-syntax-ns#predicate',
    'urn:vouchgraph:general:foundedBy',
  );
  expect(follow(founded, `${PROV}wasDerivedFrom`, `${PROV}value`)).toContain(
    'Mira Halvorsen started Orvane Robotics in a boathouse in 2011.',
  );
  expect(follow(founded, `${PROV}wasDerivedFrom`, `${PROV}wasQuotedFrom`, LABEL)).toContain('companies.csv');
  expect(follow(store.getSubjects(`${PROV}wasInfluencedBy`), `${PROV}wasInfluencedBy`, LABEL)).toContainEqual(
    expect.stringMatching(/^Swapped/),
  );
});

it('imports its SHACL export as the same ontology', async () => {
  const copy = await api.createGraph({ ontologyFiles: [{ name: 'shapes.ttl', text: await exported(graph, 'shacl') }] });
  const termsOf = async (name) => {
    const { ontology } = (
      await api.graph(
        name,
        `head { ontology { unenforcedAxioms { totalCount } types(first: 1000) { nodes { iri label aliases parents { iri } } }
      predicates(first: 1000) { nodes { iri label aliases domain { iri } range { iri } allowedQualifiers { iri } } } } }`,
      )
    ).head;
    return [
      ontology.unenforcedAxioms,
      [...ontology.types.nodes, ...ontology.predicates.nodes].map((term) => JSON.stringify(term)).sort(),
    ];
  };
  expect(await termsOf(copy)).toEqual(await termsOf(graph));
});

it.each([
  ['sample/exports/xls', 400],
  ['nothing/exports/csv', 404],
  ['sample/exports/csv?version=99', 404],
  ['sample/exports/csv?version=x', 400],
])('refuses /graphs/%s', async (path, status) => {
  expect((await api.fetch(`/graphs/${path}`)).status).toBe(status);
});
