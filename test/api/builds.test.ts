import { Api, csv } from '../support/api.js';

const api = await Api.start();

const ANN = 'Ann,person,works for,Orvane,company';
const REVERSED = 'Ann,person,founded by,Orvane,company';
const BO = 'Bo,person,born in,Oslo,city';

it('makes a version for each change, and leaves the old ones as they were', async () => {
  const graph = await api.createGraph();
  await api.build(graph, { sources: [csv('a.csv', ANN), csv('b.csv', BO)] });
  await api.build(graph, { sources: [csv('a.csv', 'Ann,person,works for,Telmar,company')] });
  await api.build(graph, { removeSources: ['b.csv'] });
  expect(await Promise.all([0, 1, 2, 3].map((number) => api.triples(graph, `version(number: ${number})`)))).toEqual([
    [],
    ['Ann | employer | Orvane', 'Bo | place of birth | Oslo'],
    ['Ann | employer | Telmar', 'Bo | place of birth | Oslo'],
    ['Ann | employer | Telmar'],
  ]);
  const ann = '{ entity(label: "ann") { id iri } sources { nodes { name } } }';
  const { first, head, versions } = await api.graph(
    graph,
    `first: version(number: 1) ${ann} head ${ann} versions { nodes { number } }`,
  );
  expect([head.entity.iri === first.entity.iri, head.entity.id === first.entity.id]).toEqual([true, false]);
  expect([head.sources.nodes, versions.nodes.map(({ number }) => number)]).toEqual([[{ name: 'a.csv' }], [3, 2, 1, 0]]);
});

it('gives back a file that was stored in several pieces', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  const source = csv('a.csv', ...Array.from({ length: 1500 }, (_, at) => `${'é'.repeat(400)} ${at},,is,old,`));
  await api.build(graph, { sources: [source] });
  const { head } = await api.graph(graph, 'head { consistency { triples } sources { nodes { text } } }');
  expect([head.consistency.triples, head.sources.nodes[0].text === source.text]).toEqual([1500, true]);
});

it('makes no version for a file that it already has', async () => {
  const graph = await api.createGraph();
  await api.build(graph, { sources: [csv('a.csv', ANN)] });
  expect(await api.build(graph, { sources: [csv('a.csv', ANN)] })).toMatchObject({
    status: 'SUCCEEDED',
    version: 1,
    problems: [],
  });
});

it('names each unreadable source, builds the others, and keeps the earlier revision', async () => {
  const graph = await api.createGraph();
  await api.build(graph, { sources: [csv('a.csv', ANN)] });
  const sources = [
    { name: 'a.csv', base64: '/w==' },
    { name: 'c.png', text: 'x' },
    { name: 'd.txt', text: 'Prose.' },
    csv('b.csv', BO, 'Cy,,,,'),
  ];
  const { status, problems } = await api.build(graph, { sources });
  expect([status, problems.map(({ source, code }) => `${source} ${code}`)]).toEqual([
    'SUCCEEDED',
    ['a.csv UNREADABLE_SOURCE', 'c.png UNSUPPORTED_FORMAT', 'd.txt NO_CHAT_MODEL', 'b.csv BAD_ROW'],
  ]);
  expect(await api.triples(graph)).toEqual(['Ann | employer | Orvane', 'Bo | place of birth | Oslo']);
});

it.each([
  ['nothing can be read', { sources: [{ name: 'a.csv', text: '' }] }, 'NOTHING_READ'],
  ['the source to remove is unknown', { removeSources: ['typo.csv'] }, 'SOURCE_NOT_FOUND'],
])('fails when %s', async (_name, input, code) => {
  const { status, version, problems } = await api.build(await api.createGraph(), input);
  expect([status, version, problems.at(-1).code]).toEqual(['FAILED', undefined, code]);
});

it('lands builds of one file in the order they were sent', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  const filler = Array.from({ length: 5000 }, (_, at) => `Thing ${at},,is,old,`);
  const ids = [];
  for (const source of [csv('a.csv', ...filler), csv('a.csv', 'A,,is,new,'), csv('b.csv', 'B,,is,new,')])
    ids.push(await api.startBuild(graph, { sources: [source] }));
  const builds = await Promise.all(ids.map((id) => api.finished(id)));
  expect(builds.map(({ version }) => version).sort()).toEqual([1, 2, 3]);
  expect(await api.triples(graph)).toEqual(['A | is | new', 'B | is | new']);
});

it('applies a new ontology to the stored facts, and refuses a broken one', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  await api.build(graph, { sources: [csv('a.csv', 'Orvane,firm,worksFor,Ann,person')] });
  const ontology = (range) => [
    {
      name: 'o.ttl',
      text: `@prefix r: <http://www.w3.org/2000/01/rdf-schema#> .\n<urn:worksFor> r:domain <urn:Person> ;\nr:range ${range} .`,
    },
  ];
  await expect(api.startBuild(graph, { ontologyFiles: ontology('') })).rejects.toMatchObject({
    code: 'INVALID_ONTOLOGY',
    message: expect.stringContaining('line 3'),
  });
  expect(await api.build(graph, { ontologyFiles: ontology('<urn:Firm>') })).toMatchObject({ version: 2 });
  expect(await api.triples(graph)).toEqual(['Ann | works for | Orvane']);
});

it('replays progress from a cursor, to the final event', async () => {
  const id = await api.startBuild(await api.createGraph(), { sources: [csv('a.csv', ANN)] });
  const events = await api.events(id);
  expect([...new Set(events.map(({ stage }) => stage))]).toEqual(['READ', 'ALIGN', 'DEDUPLICATE', 'MEND', 'COMMIT']);
  expect([events[0].status, events.at(-1).status]).toEqual(['QUEUED', 'SUCCEEDED']);
  expect([await api.events(id, events[1].cursor), await api.events(id, events.at(-1).cursor)]).toEqual([
    events.slice(2),
    [],
  ]);
});

describe('corrections', () => {
  let graph;
  const corrections = async (args, selection = 'action') =>
    (
      await api.graph(
        graph,
        `corrections(${args}) { totalCount nodes { ${selection} } pageInfo { hasNextPage endCursor } }`,
      )
    ).corrections;

  beforeAll(async () => {
    graph = await api.createGraph();
    await api.build(graph, { sources: [csv('a.csv', REVERSED), csv('b.csv', 'Bo,,works for,Telmar,company')] });
    await api.build(graph, {
      sources: [csv('a.csv', BO.replace('Bo', 'Cy'), REVERSED), csv('c.csv', 'CY,person,lives in,Oslo,city')],
      removeSources: ['b.csv'],
    });
  });

  it.each([
    ['', ['SWAP', 'ADD_SUBJECT_TYPE', 'MERGE_ENTITIES']],
    ['action: SWAP', ['SWAP']],
    ['version: 2', ['MERGE_ENTITIES']],
    ['status: LAPSED', ['ADD_SUBJECT_TYPE']],
    ['status: ACTIVE, decidedBy: RULE', ['SWAP', 'MERGE_ENTITIES']],
    ['decidedBy: MODEL', []],
    ['entity: "orvane"', ['SWAP']],
    ['source: "b.csv"', ['ADD_SUBJECT_TYPE']],
    ['since: "2001-01-01T00:00:00Z", until: "2002-01-01T00:00:00Z"', []],
  ])('are filtered by {%s}', async (filter, actions) => {
    expect(await corrections(`filter: {${filter}}`)).toMatchObject({
      totalCount: actions.length,
      nodes: actions.map((action) => ({ action })),
    });
  });

  it('are paged, outlive an edit of their file, and keep their quotes when they lapse', async () => {
    const selection = 'version status endedIn evidence { nodes { text } }';
    const first = await corrections('first: 1', selection);
    const second = await corrections(`first: 1, after: "${first.pageInfo.endCursor}"`, selection);
    expect([...first.nodes, ...second.nodes]).toEqual([
      { version: 1, status: 'ACTIVE', endedIn: null, evidence: { nodes: [{ text: REVERSED }] } },
      { version: 1, status: 'LAPSED', endedIn: 2, evidence: { nodes: [{ text: 'Bo,,works for,Telmar,company' }] } },
    ]);
  });
});

it('reads later pages at the version of the first', async () => {
  const graph = await api.createGraph({ ontology: 'NONE' });
  await api.build(graph, { sources: [csv('a.csv', 'A,,p,B,', 'C,,p,D,')] });
  const { head } = await api.graph(graph, 'head { triples(first: 1) { pageInfo { endCursor } } }');
  await api.build(graph, { sources: [csv('a.csv', 'E,,p,F,')] });
  expect(await api.triples(graph, 'head', `after: "${head.triples.pageInfo.endCursor}"`)).toEqual(['C | p | D']);
});
