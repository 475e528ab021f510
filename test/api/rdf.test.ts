import { Api } from '../support/api.js';

const api = await Api.start();

const text = `@prefix : <http://e/> . @prefix s: <http://schema.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:q1 a s:Corporation ; rdfs:label "Orvane GmbH"@de, "Orvane"@en ; s:founder :q2 ; :P7 :Port_of_Leeds .
:q2 a s:Person ; s:name "Mira Halvorsen" ; s:founder :q1 .
:q3 a s:Corporation ; rdfs:label "orvane" .
:P7 rdfs:label "ships to" .`;

it('checks RDF and shows its violations, and neither merges nor mends it', async () => {
  const graph = await api.createGraph({ ontology: 'SCHEMA_ORG' });
  await api.build(graph, { sources: [{ name: 'a.ttl', text }] });
  const { head, corrections } = await api.graph(
    graph,
    'corrections { totalCount } head { entities(search: "orvane") { nodes { iri label aliases types { iri } } } }',
  );
  expect([corrections.totalCount, head.entities.nodes]).toMatchObject([
    0,
    [
      {
        iri: 'http://e/q1',
        label: 'Orvane',
        aliases: ['Orvane GmbH'],
        types: [{ iri: 'https://schema.org/Corporation' }],
      },
      { iri: 'http://e/q3' },
    ],
  ]);
  expect(await api.triples(graph, 'head', 'filter: { valid: false }')).toEqual([
    'Mira Halvorsen | founder | Orvane',
    'Orvane | ships to | Port of Leeds',
  ]);
  expect(await api.ask({ graph, question: 'Who is the founder of Orvane GmbH?' })).toMatchObject({
    text: 'Mira Halvorsen',
  });
});

it('mends RDF on request', async () => {
  const graph = await api.createGraph({ ontology: 'SCHEMA_ORG' });
  const sources = [{ name: 'a.ttl', text }];
  await api.build(graph, { sources });
  await api.build(graph, { sources, mendRdf: true });
  expect(await api.triples(graph, 'head', 'filter: { predicate: "founder" }')).toEqual([
    'Orvane | founder | Mira Halvorsen',
  ]);
});

it("keeps each file's blank nodes apart", async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  await api.build(graph, { sources: ['a.nt', 'b.nt'].map((name) => ({ name, text: '_:x <e:p> _:x .' })) });
  expect((await api.graph(graph, 'head { entities { totalCount } }')).head.entities.totalCount).toBe(2);
});

it('takes a name as a thing or as text where schema.org allows both', async () => {
  const graph = await api.createGraph({ ontology: 'SCHEMA_ORG' });
  const rows =
    'subject,subjectType,predicate,object,objectType\nOrvane,corporation,location,Bergen,city\nTelmar,corporation,location,by the quay,';
  await api.build(graph, { sources: [{ name: 'a.csv', text: rows }] });
  const { head } = await api.graph(graph, 'head { triples { nodes { object { __typename } violations { rule } } } }');
  expect(head.triples.nodes).toEqual(
    ['GraphEntity', 'GraphLiteral'].map((__typename) => ({ object: { __typename }, violations: [] })),
  );
});

it('tells a build what of its new ontology is not enforced', async () => {
  const graph = await api.createGraph();
  const owl =
    '@prefix owl: <http://www.w3.org/2002/07/owl#> . <e:> owl:imports <e:more> . <e:ships> a owl:FunctionalProperty .';
  const { problems } = await api.build(graph, { ontologyFiles: [{ name: 'o.owl', text: owl }] });
  expect(problems.map(({ code }) => code)).toEqual(['NOT_FETCHED', 'AXIOMS_NOT_ENFORCED']);
  const { head } = await api.graph(graph, 'head { ontology { unenforcedAxioms { nodes { kind term } } } }');
  expect(head.ontology.unenforcedAxioms.nodes[1]).toEqual({ kind: 'owl:FunctionalProperty', term: 'e:ships' });
});
