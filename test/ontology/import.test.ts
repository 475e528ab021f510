import { importOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';

const PREFIXES = `@prefix : <http://e/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n`;

const load = (name, text) => new Ontology(importOntology([{ name, bytes: Buffer.from(text) }]));
const turtle = (text) => load('o.ttl', PREFIXES + text);

it('reads unions, subproperties, datatypes and labels', () => {
  const ontology = turtle(`
    :shipsTo rdfs:domain [ owl:unionOf (:Mill :Depot) ] ; rdfs:range owl:Thing ; skos:altLabel "sends to" .
    :rushesTo rdfs:subPropertyOf :shipsTo ; rdfs:label "eilt"@de, "rushes"@en .
    :opened rdfs:range xsd:date .`);
  const domain = ['http://e/Mill', 'http://e/Depot'];
  expect(ontology.predicate('http://e/shipsTo')).toMatchObject({
    label: 'ships to',
    aliases: ['sends to'],
    domain,
    range: [],
  });
  expect(ontology.predicate('http://e/rushesTo')).toMatchObject({ label: 'rushes', aliases: [], domain });
  expect(ontology.predicate('http://e/opened').literals).toEqual(['time']);
});

it('walks a hierarchy with a cycle', () => {
  const ontology = turtle(':A rdfs:subClassOf :B . :B rdfs:subClassOf :A, :C . :p rdfs:domain :C .');
  expect([...ontology.lineage('http://e/A')].sort()).toEqual(['http://e/A', 'http://e/B', 'http://e/C']);
});

it("reads the Wikidata form, with Wikidata's IRIs and the ancestors as listed", () => {
  const types = [
    { id: 'Q1', label: 'a', parents: ['Q2'], ancestors: ['Q2'] },
    { id: 'Q2', label: 'b', parents: ['Q3'] },
  ];
  const predicates = [{ id: 'P1', label: 'born', datatype: 'time', range: ['Q186408'], allowedQualifiers: ['P2'] }];
  const ontology = load('o.JSON', JSON.stringify({ types, predicates, qualifiers: [{ id: 'P2', label: 'where' }] }));
  expect([...ontology.lineage('http://www.wikidata.org/entity/Q1')]).toHaveLength(2);
  expect([...ontology.predicates.values()]).toMatchObject([
    { iri: 'http://www.wikidata.org/prop/direct/P1', literals: ['time'], usedAs: 'predicate' },
    { label: 'where', usedAs: 'qualifier', allowedQualifiers: null },
  ]);
});

it.each([
  ['o.ttl', `${PREFIXES}:a rdfs:domain :B .\n:b rdfs:domain .\n:c rdfs:domain :B .`, /"o.ttl" was refused: .* line 4/],
  ['o.json', '{\n"types": [],\n"predicates": [}\n', /line 3 is not valid JSON/],
  ['o.json', '{\n"types": [],\n"predicates": [\n{"id": "P1"}]}', /line 4, at predicates.0.label/],
  ['o.ttl', `${PREFIXES}:a :b :c .`, /defines no property/],
  ['o.owl', '<rdf:RDF/>', /must end in .ttl/],
])('refuses a broken %s', (name, text, message) => {
  expect(() => load(name, text)).toThrow(
    expect.objectContaining({ code: 'INVALID_ONTOLOGY', message: expect.stringMatching(message) }),
  );
});
