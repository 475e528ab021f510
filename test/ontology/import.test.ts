import { builtInOntology, importOntology } from '../../src/ontology/import.js';
import { checkTriple } from '../../src/ontology/check.js';
import { Ontology } from '../../src/ontology/ontology.js';

const PREFIXES = `@prefix : <http://e/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix sh: <http://www.w3.org/ns/shacl#> . @prefix schema: <https://schema.org/> .\n`;

const load = async (name, text) => new Ontology(await importOntology([{ name, bytes: Buffer.from(text) }]));
const turtle = (text) => load('o.ttl', PREFIXES + text);

it('reads unions, subproperties, datatypes and labels', async () => {
  const ontology = await turtle(`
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

it('walks a hierarchy with a cycle', async () => {
  const ontology = await turtle(':A rdfs:subClassOf :B . :B rdfs:subClassOf :A, :C . :p rdfs:domain :C .');
  expect([...ontology.lineage('http://e/A')].sort()).toEqual(['http://e/A', 'http://e/B', 'http://e/C']);
});

it("reads the Wikidata form, with Wikidata's IRIs and the ancestors as listed", async () => {
  const types = [
    { id: 'Q1', label: 'a', parents: ['Q2'], ancestors: ['Q2'] },
    { id: 'Q2', label: 'b', parents: ['Q3'] },
  ];
  const predicates = [{ id: 'P1', label: 'born', datatype: 'time', range: ['Q186408'], allowedQualifiers: ['P2'] }];
  const ontology = await load(
    'o.JSON',
    JSON.stringify({ types, predicates, qualifiers: [{ id: 'P2', label: 'where' }] }),
  );
  expect([...ontology.lineage('http://www.wikidata.org/entity/Q1')]).toHaveLength(2);
  expect([...ontology.predicates.values()]).toMatchObject([
    { iri: 'http://www.wikidata.org/prop/direct/P1', literals: ['time'], usedAs: 'predicate' },
    { label: 'where', usedAs: 'qualifier', allowedQualifiers: null },
  ]);
});

it.each([
  ['o.ttl', `${PREFIXES}:a rdfs:domain :B .\n:b rdfs:domain .\n:c rdfs:domain :B .`, /"o.ttl" was refused: line 4/],
  ['o.json', '{\n"types": [],\n"predicates": [}\n', /line 3 is not valid JSON/],
  ['o.json', '{\n"types": [],\n"predicates": [\n{"id": "P1"}]}', /line 4, at predicates.0.label/],
  ['o.ttl', `${PREFIXES}:a :b :c .`, /defines no property/],
  ['o.txt', 'Mills supply depots.', /must end in .ttl/],
  [
    'o.owl',
    '<Ontology xmlns="http://www.w3.org/2002/07/owl#">\n<Prefix name="" IRI="e:"/></Ontology>',
    /Save it as Turtle/,
  ],
  ['o.owl', 'Prefix(:=<http://e/>)\nOntology()', /Save it as Turtle/],
  [
    'o.yaml',
    'types: [mill]\npredicates:\n  supplies:\n    range: depot',
    /line 4, at predicates.supplies.range: there is no type "depot"/,
  ],
  ['o.yaml', 'predicates:\n  supplies:\n    domian: mill', /line 3.*domian/],
  ['o.yml', 'predicates:\n  a: {}\n  a: {}', /line 3: Map keys must be unique/],
])('refuses a broken %s', async (name, text, message) => {
  await expect(load(name, text)).rejects.toThrow(
    expect.objectContaining({ code: 'INVALID_ONTOLOGY', message: expect.stringMatching(message) }),
  );
});

const E = 'http://e/';
const thing = (type) => ({ label: 'x', types: [E + type] });
const broken = (ontology, subject, predicate, object) =>
  checkTriple({ subject: thing(subject), predicate: E + predicate, object: thing(object) }, ontology).map(
    ({ rule }) => rule,
  );

it.each([
  ['RDFS', ':ships rdfs:domain :Mill ; rdfs:range :Depot .'],
  ['schema.org', ':ships schema:domainIncludes :Mill, :Farm ; schema:rangeIncludes :Depot .'],
  ['an inverse', ':gets rdfs:domain :Depot ; rdfs:range :Mill ; owl:inverseOf :ships .'],
  [
    'an inverse of a superproperty',
    ':gets rdfs:domain :Depot ; rdfs:range :Mill . :ships rdfs:subPropertyOf [ owl:inverseOf :gets ] .',
  ],
  [
    'an equivalent property, in a cycle',
    ':sends rdfs:domain :Mill ; rdfs:range :Depot ; owl:equivalentProperty :ships ; rdfs:subPropertyOf :ships .',
  ],
  [
    'a class that equals a union',
    ':ships rdfs:domain :Maker ; rdfs:range :Depot . :Maker owl:equivalentClass [ owl:unionOf (:Mill :Farm) ] .',
  ],
  [
    'a class that equals an intersection',
    ':ships rdfs:domain :Maker ; rdfs:range :Depot . :Mill owl:equivalentClass [ owl:intersectionOf (:Maker [ owl:onProperty :has ; owl:someValuesFrom :Wheel ]) ] .',
  ],
  [
    'a restriction',
    ':ships rdfs:domain :Mill . :Depot rdfs:subClassOf [ owl:onProperty :ships ; owl:allValuesFrom :Depot ] . :Mill rdfs:subClassOf [ owl:onProperty :ships ; owl:allValuesFrom :Depot ] .',
  ],
  [
    'a shape',
    ':S sh:targetClass :Mill ; sh:property [ sh:path :ships ; sh:class :Depot ], [ sh:path :ships ; sh:minCount 1 ] .',
  ],
  [
    'a shape with alternatives',
    ':S sh:targetClass :Mill ; sh:property [ sh:path :ships ; sh:or ([ sh:node :D ] [ sh:class :Port ]) ] . :D sh:targetClass :Depot .',
  ],
])('enforces a domain and a range given by %s', async (_name, text) => {
  const ontology = await turtle(text);
  expect([broken(ontology, 'Mill', 'ships', 'Depot'), broken(ontology, 'Depot', 'ships', 'Mill')]).toEqual([
    [],
    ['DOMAIN', 'RANGE'],
  ]);
});

it('holds a narrower range only for its own class', async () => {
  const ontology = await turtle(
    ':SteelMill rdfs:subClassOf :Mill, [ owl:onProperty :ships ; owl:allValuesFrom :Yard ] .',
  );
  expect([broken(ontology, 'Mill', 'ships', 'Depot'), broken(ontology, 'SteelMill', 'ships', 'Depot')]).toEqual([
    [],
    ['RANGE'],
  ]);
});

it('reports each axiom that it does not enforce, and each import that was not given', async () => {
  const text = `<http://e/> a owl:Ontology ; owl:imports <http://e/units>, <http://e/places> .
    :Mill owl:disjointWith :Depot ; rdfs:subClassOf [ owl:onProperty :ships ; owl:minCardinality 1 ] .
    :ships a owl:FunctionalProperty ; rdfs:range [ owl:complementOf :Mill ] .
    :S sh:targetClass :Depot ; sh:property [ sh:path :code ; sh:pattern "^D" ] .`;
  const files = [text, '<http://e/places> a owl:Ontology .'].map((one) => ({
    name: 'o.ttl',
    bytes: Buffer.from(PREFIXES + one),
  }));
  expect((await importOntology(files)).unenforced.map(({ message }) => message)).toEqual([
    'The import "http://e/units" was not fetched. Download it, and give it as one more ontology file.',
    'owl:disjointWith "depot" of "mill" is not enforced.',
    'owl:complementOf "mill" of "ships" is not enforced.',
    'owl:minCardinality 1 on "ships" of "mill" is not enforced.',
    'sh:pattern ^D on "code" of "depot" is not enforced.',
    'owl:FunctionalProperty of "ships" is not enforced, but a second value is put to review.',
    'rdfs:range of "ships" is not enforced, since it names no classes.',
  ]);
});

it('reads the YAML form', async () => {
  const ontology = await load(
    'o.yaml',
    `base: ${E}
types:
  site:
  Mill: site
  depot: { parents: [site], aliases: warehouse }
Predicates:
  ships to: { domain: mill, range: "depot, text", inverse: [buys from], qualifiers: [since] }
  owns: { qualifiers: [] }
qualifiers:
  since: date`,
  );
  expect([...ontology.lineage(`${E}Mill`)]).toEqual([`${E}Mill`, `${E}Site`]);
  expect([...ontology.predicates.values()]).toMatchObject([
    {
      iri: `${E}ships_to`,
      domain: [`${E}Mill`],
      literals: ['text'],
      takesThings: true,
      inverseNames: ['buys from'],
      allowedQualifiers: [`${E}since`],
    },
    { label: 'owns', allowedQualifiers: [] },
    { label: 'since', literals: ['time'], usedAs: 'qualifier' },
  ]);
});

it('has schema.org built in', async () => {
  const ontology = new Ontology(await builtInOntology('SCHEMA_ORG'));
  const [S, { predicates }] = ['https://schema.org/', ontology];
  expect(predicates.get(`${S}birthDate`)).toMatchObject({ domain: [`${S}Person`], literals: ['time'] });
  expect(predicates.get(`${S}location`)).toMatchObject({ literals: ['text'], takesThings: true });
  expect(ontology.admits(predicates.get(`${S}founder`).domain, [`${S}Corporation`])).toBe(true);
  expect([...ontology.types.keys(), ...predicates.keys()].filter((iri) => !iri.startsWith(S))).toEqual([]);
});
