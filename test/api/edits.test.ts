import { Api, csv } from '../support/api.js';
import { correctionsOf, ONTOLOGY, STAFF, staffGraph, tripleId, worksFor } from '../support/staff.js';

const api = await Api.start();

const entity = async (graph, by, selection = 'iri label aliases formerIris types { label }') =>
  (await api.graph(graph, `head { entity(${by}) { ${selection} } }`)).head.entity;
const rebuild = (graph) =>
  api.build(graph, { sources: [{ ...STAFF, text: `${STAFF.text}\n${worksFor('Cy', 'Orvane')}` }] });
const previewOf = async ({ id }, selection) =>
  (await api.request(`{ graphBuild(id: "${id}") { preview { ${selection} } } }`)).graphBuild.preview;

describe('triples', () => {
  it('are added, changed and retracted, and stay so in later builds', async () => {
    const graph = await staffGraph(api);
    await api.change('addTriple', { graph, subject: 'Dee', subjectType: 'person', predicate: 'knows', object: 'ann' });
    await api.change('changeTriple', {
      id: await tripleId(api, graph, 'Ann', 'born in'),
      object: 'Bergen',
      objectType: 'city',
    });
    await api.change('retractTriples', { ids: [await tripleId(api, graph, 'Bo', 'works for')], reason: 'He left.' });
    const edited = ['Ann | born in | Bergen', 'Ann | works for | Orvane', 'Dee | knows | Ann'];
    expect(await api.triples(graph)).toEqual(edited);
    await rebuild(graph);
    await api.build(graph, { sources: [csv('other.csv', worksFor('Bo', 'Tessel'))] });
    expect(await api.triples(graph)).toEqual([...edited, 'Cy | works for | Orvane'].sort());
    expect((await correctionsOf(api, graph, 'decidedBy: PERSON', 'actor reason summary')).at(-1)).toEqual({
      actor: 'admin',
      reason: 'He left.',
      summary: expect.stringMatching(/^Retracted .*Bo.*Tessel/),
    });
  });

  it('are checked by the rules, and kept as given', async () => {
    const graph = await staffGraph(api);
    const { problems } = await api.change('addTriple', {
      graph,
      subject: 'Orvane',
      predicate: 'works for',
      object: 'Bo',
    });
    expect(problems.map(({ code }) => code)).toEqual(['VIOLATION', 'VIOLATION']);
    await rebuild(graph);
    expect(await api.triples(graph, 'head', 'filter: {valid: false}')).toEqual(['Orvane | works for | Bo']);
  });

  it.each([
    [{ reason: ' ' }, 'BAD_USER_INPUT'],
    [{ predicate: 'likes' }, 'BAD_USER_INPUT'],
    [{ subject: '' }, 'BAD_USER_INPUT'],
    [{ object: 'urn:vouchgraph:none' }, 'ENTITY_NOT_FOUND'],
    [{ expectedHead: 5 }, 'STALE_VERSION'],
  ])('are refused at once for %j', async (wrong, code) => {
    const graph = await api.createGraph({ ontologyFiles: [ONTOLOGY] });
    await expect(
      api.change('addTriple', { graph, subject: 'Ann', predicate: 'knows', object: 'Bo', ...wrong }),
    ).rejects.toMatchObject({ code });
  });
});

describe('entities', () => {
  it('keep a name and types that a person gave', async () => {
    const graph = await staffGraph(api);
    const { iri } = await entity(graph, 'label: "Ann"');
    await api.change('renameGraphEntity', { graph, entity: iri, label: 'Ann Lee' });
    await api.change('setGraphEntityTypes', { graph, entity: 'Ann', types: ['engineer'] });
    await rebuild(graph);
    expect(await entity(graph, `iri: "${iri}"`)).toMatchObject({
      label: 'Ann Lee',
      aliases: ['Ann'],
      types: [{ label: 'engineer' }],
    });
  });

  it('resolve by their old IRIs after a merge, and get them back after a split', async () => {
    const graph = await staffGraph(api);
    const iris = async (by) => Promise.all(by.map(async (one) => (await entity(graph, one)).iri));
    const before = await iris(['label: "Orvane"', 'label: "Tessel"']);
    await api.change('mergeGraphEntities', { graph, entities: ['Orvane', 'Tessel'] });
    await rebuild(graph);
    expect(new Set(await iris(before.map((iri) => `iri: "${iri}"`))).size).toBe(1);
    await api.change('splitGraphEntity', { graph, entity: 'Orvane', names: ['Tessel'] });
    expect(await iris(['label: "Orvane"', 'label: "Tessel"'])).toEqual(before);
  });

  it('split into namesakes by their triples', async () => {
    const graph = await staffGraph(api);
    await api.change('splitGraphEntity', {
      graph,
      entity: 'Ann',
      triples: [await tripleId(api, graph, 'Ann', 'born in')],
    });
    await rebuild(graph);
    const { head } = await api.graph(graph, 'head { entities(search: "Ann") { nodes { triples { totalCount } } } }');
    expect(head.entities.nodes).toEqual([{ triples: { totalCount: 1 } }, { triples: { totalCount: 1 } }]);
    await expect(api.change('renameGraphEntity', { graph, entity: 'Ann', label: 'A' })).rejects.toThrow(
      'Several entities',
    );
  });
});

describe('a revert', () => {
  it('is shown by a dry run, outlives later builds, and is refused the second time', async () => {
    const graph = await staffGraph(api);
    const [{ id }] = await correctionsOf(api, graph, 'action: SWAP');
    const dry = await api.change('revertCorrections', { ids: [id], dryRun: true });
    expect(
      await previewOf(dry, 'removedTriples { nodes { subject } } newViolations { nodes { triple { subject } } }'),
    ).toEqual({
      removedTriples: { nodes: [{ subject: 'Bo' }] },
      newViolations: { nodes: [{ triple: { subject: 'Tessel' } }] },
    });
    expect((await api.change('revertCorrections', { ids: [id], reason: 'The source is right.' })).version).toBe(2);
    await rebuild(graph);
    expect(await api.triples(graph)).toContain('Tessel | works for | Bo');
    expect(await correctionsOf(api, graph, '', 'status endedIn reversal { actor reason }')).toEqual([
      { status: 'REVERTED', endedIn: 2, reversal: { actor: 'admin', reason: 'The source is right.' } },
    ]);
    await expect(api.change('revertCorrections', { ids: [id] })).rejects.toMatchObject({ code: 'CORRECTION_ENDED' });
  });

  it("of a rule's merge parts the entities", async () => {
    const graph = await staffGraph(api, {}, csv('more.csv', worksFor('Cy', 'Orvane Ltd')));
    const [{ id }] = await correctionsOf(api, graph, 'action: MERGE_ENTITIES');
    await api.change('revertCorrections', { ids: [id] });
    await rebuild(graph);
    expect(await api.triples(graph)).toEqual(
      expect.arrayContaining(['Ann | works for | Orvane', 'Cy | works for | Orvane Ltd']),
    );
  });

  it('names the later work that rested on it', async () => {
    const graph = await staffGraph(api);
    await api.change('addTriple', { graph, subject: 'Dee', subjectType: 'person', predicate: 'knows', object: 'Ann' });
    await api.change('renameGraphEntity', { graph, entity: 'Dee', label: 'Dee Roy' });
    const [{ id }] = await correctionsOf(api, graph, 'decidedBy: PERSON');
    expect((await api.change('revertCorrections', { ids: [id] })).problems).toMatchObject([
      { code: 'DECISION_LAPSED', message: expect.stringContaining('Dee Roy') },
    ]);
    expect(await entity(graph, 'label: "Dee Roy"')).toBeNull();
  });
});

it('restores a version with its sources, ontology and decisions', async () => {
  const graph = await staffGraph(api);
  await api.change('renameGraphEntity', { graph, entity: 'Bo', label: 'Bo Ek' });
  await api.build(graph, {
    removeSources: ['staff.csv'],
    sources: [csv('b.csv', worksFor('Cy', 'Zed'))],
    ontologyFiles: [{ name: 'o.yaml', text: 'predicates: { owns: }' }],
  });
  expect((await api.change('restoreGraphVersion', { graph, number: 2 })).version).toBe(4);
  expect(await api.triples(graph)).toEqual(await api.triples(graph, 'version(number: 2)'));
  const selection =
    'head { restoredFrom sources { nodes { name } } } diff(from: 2, to: 4) { ontologyChanges { totalCount } addedCorrections { totalCount } }';
  expect(await api.graph(graph, selection)).toEqual({
    head: { restoredFrom: 2, sources: { nodes: [{ name: 'staff.csv' }] } },
    diff: { ontologyChanges: { totalCount: 0 }, addedCorrections: { totalCount: 0 } },
  });
  await rebuild(graph);
  expect(await api.triples(graph)).toContain('Bo Ek | works for | Tessel');
});

it('shows what a new ontology would break and mend, and changes nothing', async () => {
  const graph = await staffGraph(api);
  const text = ONTOLOGY.text
    .replace('domain: person, range: firm', 'domain: firm, range: person')
    .replace('range: city', 'range: date');
  const id = await api.startBuild(graph, { ontologyFiles: [{ ...ONTOLOGY, text }], dryRun: true });
  expect((await api.finished(id)).version).toBeUndefined();
  expect(
    await previewOf(
      { id },
      'newCorrections { nodes { summary } } endedCorrections { totalCount } newViolations { nodes { triple { object } } }',
    ),
  ).toEqual({
    newCorrections: { nodes: [{ summary: expect.stringMatching(/Swapped.*Ann/) }] },
    endedCorrections: { totalCount: 1 },
    newViolations: { nodes: [{ triple: { object: 'Oslo' } }] },
  });
  expect((await api.graph(graph, 'head { number }')).head.number).toBe(1);
});

describe('writers', () => {
  const add = (graph, object, more) =>
    api.change('addTriple', { graph, subject: 'Ann', predicate: 'knows', object, objectType: 'person', ...more });

  it('that expect one head have one winner', async () => {
    const graph = await staffGraph(api);
    const codeOf = (attempt) =>
      attempt.then(
        ({ status, problems }) => problems[0]?.code ?? status,
        ({ code }) => code,
      );
    const results = await Promise.all(
      ['Cy', 'Dee', 'Eli', 'Fay'].map((name) => codeOf(add(graph, name, { expectedHead: 1 }))),
    );
    expect(results.sort()).toEqual(['STALE_VERSION', 'STALE_VERSION', 'STALE_VERSION', 'SUCCEEDED']);
    expect(await api.triples(graph)).toHaveLength(4);
  });

  it('that retry get their first build', async () => {
    const graph = await staffGraph(api);
    const again = () => add(graph, 'Bo', { expectedHead: 1, idempotencyKey: 'k' });
    const builds = [...(await Promise.all([again(), again(), again()])), await again()];
    expect(new Set(builds.map(({ id, version }) => `${id} ${version}`))).toEqual(new Set([`${builds[0].id} 2`]));
    await expect(add(graph, 'Cy', { idempotencyKey: 'k' })).rejects.toMatchObject({ code: 'IDEMPOTENCY_CONFLICT' });
    const upload = () => api.startBuild(graph, { sources: [csv('b.csv', worksFor('Cy', 'Zed'))], idempotencyKey: 'b' });
    expect(await upload()).toBe(await upload());
  });
});
