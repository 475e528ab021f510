import { SparqlEndpointFetcher } from 'fetch-sparql-endpoint';
import { Api, csv } from '../support/api.js';

const api = await Api.start({ VOUCHGRAPH_SPARQL_TIMEOUT: '6' });

const sparql = async (graph, query, at = 'head') =>
  (await api.graph(graph, `at: ${at} { sparql(query: ${JSON.stringify(query)}) }`)).at.sparql;
const values = async (...args) => {
  const { head, results } = await sparql(...args);
  return results.bindings.map((binding) => head.vars.map((name) => binding[name]?.value).join(' | '));
};
const get = (graph, query, accept = '*/*', more = '') =>
  api.fetch(`/graphs/${graph}/sparql?query=${encodeURIComponent(query)}${more}`, { headers: { accept } });

it('finds entities by label and by a wider type, and predicates by label', async () => {
  const query = `SELECT ?who { ?firm rdfs:label "Orvane Robotics" ; ?p [ rdfs:label ?who ] ; a/rdfs:subClassOf* general:Organisation . ?p rdfs:label "founded by" }`;
  expect(await values('sample', query)).toEqual(['Mira Halvorsen']);
});

it("puts qualifiers and units on statement nodes with Wikidata's IRIs, at any version", async () => {
  const ontology = {
    types: [],
    predicates: [
      { id: 'P39', label: 'position held' },
      { id: 'P2048', label: 'height' },
    ],
    qualifiers: [{ id: 'P580', label: 'start time' }],
  };
  const graph = await api.createGraph({ ontologyFiles: [{ name: 'o.json', text: JSON.stringify(ontology) }] });
  const held = (subject, ...years) => ({
    subject,
    predicate: 'position held',
    object: 'mayor',
    qualifiers: years.map((object) => ({ predicate: 'start time', object })),
  });
  const rows = [
    held('Ann', '1990'),
    held('Ann', '2004'),
    held('Bo'),
    { subject: 'Bo', predicate: 'height', object: '180 cm' },
  ];
  await api.build(graph, { sources: [{ name: 'a.json', text: JSON.stringify(rows) }] });
  await api.build(graph, { removeSources: ['a.json'] });
  const terms =
    'SELECT ?who ?year { ?e rdfs:label ?who ; p:P39 ?st . ?st ps:P39 ?office OPTIONAL { ?st pq:P580 ?year } } ORDER BY ?who ?year';
  expect(await values(graph, terms, 'version(number: 1)')).toEqual(['Ann | 1990', 'Ann | 2004', 'Bo | ']);
  expect(
    await values(
      graph,
      'SELECT ?n ?unit { ?e wdt:P2048 ?n ; p:P2048/psv:P2048/vg:unit ?unit FILTER (?n > 99) }',
      'version(number: 1)',
    ),
  ).toEqual(['180 | cm']);
  expect(await values(graph, terms)).toEqual([]);
  expect((await (await get(graph, 'ASK { ?s wdt:P39 ?o }', '*/*', '&version=1')).json()).boolean).toBe(true);
});

it.each([
  ['GET', {}],
  ['POST', {}],
  ['POST', { directPost: true }],
])('serves a stock client by %s', async (method, options) => {
  const client = new SparqlEndpointFetcher({
    method,
    ...options,
    defaultHeaders: new Headers({ authorization: `Bearer ${api.key}` }),
  });
  const url = String(new URL('/graphs/sample/sparql', api.server.url));
  const where = '{ ?s <urn:vouchgraph:general:foundedBy> ?o }';
  const [rows, triples] = [
    await client.fetchBindings(url, `SELECT * ${where}`),
    await client.fetchTriples(url, `CONSTRUCT WHERE ${where}`),
  ];
  const all = async (stream) => {
    const items = [];
    for await (const item of stream) items.push(item);
    return items;
  };
  const expected = (await values('sample', `SELECT ?s ${where}`)).sort();
  expect((await all(rows)).map(({ s }) => s.value).sort()).toEqual(expected);
  expect((await all(triples)).map(({ subject }) => subject.value).sort()).toEqual(expected);
  expect(await client.fetchAsk(url, `ASK ${where}`)).toBe(true);
});

it('gives a constructed graph as solutions in the field, and keeps a formula as text in CSV and TSV', async () => {
  expect(await values('sample', 'CONSTRUCT { <e:a> <e:b> "c"@de } {}')).toEqual(['e:a | e:b | c']);
  const query = 'SELECT ("=1+1" AS ?a) (-5 AS ?b) {}';
  expect(await (await get('sample', query, 'text/csv')).text()).toBe("a,b\r\n'=1+1,-5\r\n");
  expect(await (await get('sample', query, 'text/tab-separated-values')).text()).toBe('?a\t?b\n"\\u003D1+1"\t-5\n');
  expect((await get('sample', query, 'image/png')).status).toBe(406);
});

it.each([
  ['# note\nPREFIX insert: <e:> DELETE WHERE { ?s ?p ?o }', /read-only/],
  ['SELECT * { SERVICE SILENT <e:elsewhere> { ?s ?p ?o } }', /SERVICE names other data, which was not fetched/],
  ['SELECT * FROM <e:elsewhere> { ?s ?p ?o }', /FROM names other data/],
  ['SELECT *\n{ ?s ?p }', /line 2, column/],
  [`ASK ${'{'.repeat(20_000)}${'}'.repeat(20_000)}`, /nested too deeply/],
])('refuses a query with its cause, case %#', async (query, message) => {
  await expect(sparql('sample', query)).rejects.toThrow(message);
  expect(await values('sample', 'SELECT ?from { BIND ("SERVICE" AS ?from) } # FROM')).toEqual(['SERVICE']);
});

it('stops a runaway query, and answers others meanwhile', async () => {
  let hasEnded = false;
  const runaway = get(
    'sample',
    'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }',
  ).finally(() => (hasEnded = true));
  for (let round = 0; round < 3; round++) expect((await sparql('sample', 'ASK { ?s ?p ?o }')).boolean).toBe(true);
  expect(hasEnded).toBe(false);
  expect((await (await runaway).json()).errors).toMatchObject([
    { message: expect.stringMatching(/was stopped/), extensions: { code: 'LIMIT_EXCEEDED' } },
  ]);
  expect((await sparql('sample', 'ASK { ?s ?p ?o }')).boolean).toBe(true);
});

it('counts patterns on the valid triples, with types as P31', async () => {
  const yaml =
    'types: [mill, depot]\npredicates:\n  ships: { domain: mill, range: depot }\n  owns: { domain: depot, range: mill }';
  const graph = await api.createGraph({ ontologyFiles: [{ name: 'o.yaml', text: yaml }] });
  await api.build(graph, {
    sources: [
      csv('a.csv', 'A,mill,ships,X,depot', 'B,mill,ships,X,depot', 'A,mill,ships,B,mill', 'X,depot,owns,A,mill'),
    ],
  });
  const score = async (patterns?) =>
    (
      await api.graph(
        graph,
        `head { patternScore${patterns ? `(patterns: ${JSON.stringify(patterns)})` : ''} { counts hIndex } }`,
      )
    ).head.patternScore;
  const patterns = ['?a ships ?b', '?a ships ?c, ?b ships ?c', '?a P31 ?t', '?a flies ?b'].map((text) =>
    text.split(', ').map((triple) => triple.split(' ')),
  );
  expect(await score(patterns)).toEqual({ counts: [2, 4, 3, 0], hIndex: 2 });
  // The ontology allows one shape: a path of its two predicates.
  expect(await score()).toEqual({ counts: [expect.any(Number)], hIndex: 1 });
  await expect(score([[['?a } {', 'ships', '?b']]])).rejects.toThrow(/Pattern 1/);
});

it('gives the same from a copy that followed the commits as from a fresh one', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  const term = (year) => ({
    subject: 'Ann',
    predicate: 'led',
    object: 'Acme',
    qualifiers: [{ predicate: 'start', object: year }],
  });
  const file = (name, ...rows) => ({ name: `${name}.json`, text: JSON.stringify(rows) });
  const height = (subject, object) => ({ subject, predicate: 'height', object });
  const turtle = (value) => ({
    name: 'c.ttl',
    text: `<urn:a> <urn:p> [ <urn:q> ${value} ] ; <urn:r> "x"@en , 01 , 1 .`,
  });
  const steps = [
    { sources: [file('a', term('1990'), height('Bo', '180 cm')), file('b', term('2004')), turtle(1)] },
    { sources: [file('d', height('Cy', '2 m'), { subject: 'Cy', predicate: 'led', object: 'Acme' })] },
    { removeSources: ['b.json'] },
    { sources: [turtle(2)] },
    { removeSources: ['d.json'] },
  ];
  const everything = async (number) =>
    (await values(graph, 'SELECT ?s ?p ?o { ?s ?p ?o }', `version(number: ${number})`))
      .map((row) => row.replace(/\b[\da-f]{28,32}\b/g, '_'))
      .sort();
  const followed = [];
  for (const step of steps) {
    await api.build(graph, step);
    followed.push(await everything(followed.length + 1));
  }
  expect(new Set(followed.map(String)).size).toBe(steps.length);
  // A copy never goes back to an earlier version, so each of these is fresh. The first makes way for the last.
  await api.build(graph, { removeSources: ['a.json'] });
  await everything(steps.length + 1);
  for (let number = steps.length; number > 0; number--) expect(await everything(number)).toEqual(followed[number - 1]);
});

it('joins through a blank node whose triples lie far apart', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  const each = (lineOf) => Array.from({ length: 4000 }, (_, at) => lineOf(at));
  const lines = [
    ...each((at) => `<urn:s${at}> <urn:p> _:n${at} .`),
    ...each((at) => `_:n${at} <urn:q> "a\u2028 _:b" .`),
  ];
  await api.build(graph, { sources: [{ name: 'far.nt', text: lines.join('\n') }] });
  expect(await values(graph, 'SELECT (COUNT(*) AS ?n) { ?s <urn:p> [ <urn:q> ?o ] }')).toEqual(['4000']);
});
