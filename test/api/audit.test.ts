import { Api, csv } from '../support/api.js';
import { chatServer, document, faithful } from '../support/chat-server.js';
import { correctionsOf, ONTOLOGY, STAFF, staffGraph, tripleId, worksFor } from '../support/staff.js';

const chat = await chatServer();
const api = await Api.start({ VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` });

it("tells a triple's and an entity's story", async () => {
  chat.script = faithful;
  const graph = await api.createGraph();
  await api.build(graph, { sources: [document('Ann')] });
  await api.change('renameGraphEntity', { graph, entity: 'Ann', label: 'Ann Lee' });
  const { head } = await api.graph(
    graph,
    `head { triples { nodes { evidence { nodes { text extraction { fact { subject predicate object } subjectType model promptVersion alignment { predicate reversed by } } } } } }
     entity(label: "Ann") { mentions { label type count } corrections { nodes { action decidedBy } } } }`,
  );
  expect(head.triples.nodes[0].evidence.nodes).toEqual([
    {
      text: 'Ann founded Annco.',
      extraction: {
        fact: { subject: 'Ann', predicate: 'founded', object: 'Annco' },
        subjectType: 'person',
        model: expect.stringContaining('scripted'),
        promptVersion: expect.any(String),
        alignment: { predicate: expect.stringContaining('foundedBy'), reversed: true, by: 'NAME' },
      },
    },
  ]);
  expect(head.entity).toEqual({
    mentions: [{ label: 'Ann', type: 'person', count: 1 }],
    corrections: { nodes: [{ action: 'EDIT', decidedBy: 'PERSON' }] },
  });
});

describe('corrections', () => {
  it('are filtered, counted and exported', async () => {
    const graph = await staffGraph(api);
    await api.change('renameGraphEntity', { graph, entity: 'Bo', label: 'Bo Ek', reason: '=1+1' });
    expect(await correctionsOf(api, graph, 'rule: DOMAIN', 'action')).toEqual([{ action: 'SWAP' }]);
    expect(await correctionsOf(api, graph, 'actor: "admin"', 'action')).toEqual([{ action: 'EDIT' }]);
    const counts = await api.graph(
      graph,
      ['RULE', 'ACTION', 'DECIDER', 'SOURCE']
        .map((by) => `${by}: correctionCounts(by: ${by}) { value count }`)
        .join(' '),
    );
    expect(Object.values(counts).map((rows) => rows.map(({ value, count }) => `${value} ${count}`).join())).toEqual([
      'DOMAIN 1,RANGE 1',
      'EDIT 1,SWAP 1',
      'PERSON 1,RULE 1',
      'staff.csv 1',
    ]);
    const text = await (await api.fetch(`/graphs/${graph}/exports/corrections`)).text();
    expect(text).toMatch(
      /^version,createdAt,action,status[^]*,SWAP,ACTIVE,RULE,[^]*,EDIT,ACTIVE,PERSON,admin,.*'=1\+1/,
    );
  });

  it('are followed live, and from a cursor', async () => {
    const graph = await staffGraph(api);
    const follow = (after?) =>
      api.server.client.subscribe(
        'subscription ($graph: String!, $after: String) { event: graphCorrections(graph: $graph, after: $after) { cursor kind correction { id status } } }',
        { graph, after },
      );
    const events = follow();
    const { event: made } = (await events.next()).value;
    expect(made).toMatchObject({ kind: 'MADE', correction: { status: 'ACTIVE' } });
    await api.change('revertCorrections', { ids: [made.correction.id] });
    const resumed = follow(made.cursor);
    for (const stream of [events, resumed])
      expect((await stream.next()).value.event).toMatchObject({ kind: 'ENDED', correction: { status: 'REVERTED' } });
    await api.request(`mutation { deleteGraph(name: "${graph}") }`);
    for (const stream of [events, resumed]) expect((await stream.next()).done).toBe(true);
  });
});

it('gives the diff of two versions, either way', async () => {
  const graph = await staffGraph(api, {}, csv('was.csv', worksFor('Cy', 'Zed')));
  await api.change('changeTriple', {
    id: await tripleId(api, graph, 'Ann', 'works for'),
    qualifiers: [{ predicate: 'since', object: '2019' }],
  });
  await api.change('setGraphEntityTypes', { graph, entity: 'Bo', types: ['engineer'] });
  await api.change('mergeGraphEntities', { graph, entities: ['Orvane', 'Zed'] });
  await api.build(graph, {
    removeSources: ['was.csv'],
    sources: [csv('new.csv', worksFor('Dee', 'Tessel')), { ...STAFF, text: `${STAFF.text}\n` }],
    ontologyFiles: [
      { ...ONTOLOGY, text: ONTOLOGY.text.replace('city: }', 'city: , port: }').replace(', single: true', '') },
    ],
  });
  const selection = `addedTriples { nodes { subject { label triples { totalCount } } } } removedTriples { totalCount }
    changedQualifiers { nodes { before { qualifiers { predicate { label } } } after { qualifiers { predicate { label } } } } }
    addedEntities { nodes { label } } removedEntities { nodes { label } }
    changedEntities { nodes { before { label } after { aliases types { label } } } }
    addedCorrections { nodes { action } } addedSources { nodes { name } } removedSources { nodes { name } }
    changedSources { nodes { after { name } } } ontologyChanges { nodes { label change aspects } }`;
  const { diff, back } = await api.graph(
    graph,
    `diff(from: 1, to: 5) { ${selection} } back: diff(from: 5, to: 1) { ${selection} }`,
  );
  const labels = ({ nodes }) => nodes.map((node) => node.label ?? node.name ?? node.action ?? node.before.label).sort();
  expect(diff).toMatchObject({
    addedTriples: { nodes: [{ subject: { label: 'Ann', triples: { totalCount: 2 } } }, { subject: { label: 'Dee' } }] },
    removedTriples: { totalCount: 2 },
    changedQualifiers: {
      nodes: [{ before: { qualifiers: [] }, after: { qualifiers: [{ predicate: { label: 'since' } }] } }],
    },
    changedSources: { nodes: [{ after: { name: 'staff.csv' } }] },
    ontologyChanges: {
      nodes: [
        { label: 'port', change: 'ADDED' },
        { label: 'born in', change: 'CHANGED', aspects: ['isSingle'] },
      ],
    },
  });
  expect(
    ['addedEntities', 'removedEntities', 'changedEntities', 'addedCorrections', 'addedSources', 'removedSources'].map(
      (field) => labels(diff[field]).join(),
    ),
  ).toEqual(['Dee', 'Cy,Zed', 'Bo,Orvane', 'EDIT,EDIT,MERGE_ENTITIES', 'new.csv', 'was.csv']);
  expect([labels(back.addedEntities), labels(back.addedSources)]).toEqual([['Cy', 'Zed'], ['was.csv']]);
  await expect(api.graph(graph, 'diff(from: 1, to: 9) { addedTriples { totalCount } }')).rejects.toMatchObject({
    code: 'VERSION_NOT_FOUND',
  });
});

describe('review', () => {
  it('keeps drafts from readers until they are published, and discards them', async () => {
    const graph = await staffGraph(api, { review: true });
    const ask = () => api.ask({ graph, question: 'Where was Ann born?', proposer: 'NETWORK' }, 'text');
    expect([await api.triples(graph, 'published'), await ask()]).toEqual([[], { text: null }]);
    expect(await api.mutate('publishGraphVersion', { graph, number: 1 }, 'published { number publisher }')).toEqual({
      published: { number: 1, publisher: 'admin' },
    });
    expect(await ask()).toEqual({ text: 'Oslo' });
    const published = await api.triples(graph);
    await api.change('revertCorrections', { ids: [(await correctionsOf(api, graph))[0].id] });
    await expect(api.mutate('setGraphReview', { graph, review: false })).rejects.toThrow('drafts');
    await api.mutate('discardGraphDrafts', { graph });
    expect([await api.triples(graph), await correctionsOf(api, graph, '', 'status')]).toEqual([
      published,
      [{ status: 'ACTIVE' }],
    ]);
    expect((await api.change('renameGraphEntity', { graph, entity: 'Bo', label: 'Bo Ek' })).version).toBe(3);
    expect(await api.faults(graph)).toEqual([]);
  });

  it('ranks what needs a person, and records each decision', async () => {
    const graph = await staffGraph(
      api,
      {},
      csv('more.csv', 'Ann,person,born in,Bergen,city', 'Bo,person,knows,1999,', worksFor('Cy', 'Orvane Ltd')),
    );
    const queue = async () =>
      (await api.graph(graph, 'head { reviewQueue { nodes { id kind triples { id } } } }')).head.reviewQueue.nodes;
    const [contradiction, merge, violation, ...rest] = await queue();
    expect([contradiction.kind, merge.kind, violation.kind, rest]).toEqual([
      'CONTRADICTION',
      'UNSURE_MERGE',
      'VIOLATION',
      [],
    ]);
    await expect(api.change('decideGraphReviewItem', { id: contradiction.id, accept: false })).rejects.toThrow(
      'those of its own that are wrong',
    );
    await api.change('decideGraphReviewItem', {
      id: contradiction.id,
      accept: false,
      triples: [await tripleId(api, graph, 'Ann', 'born in', 'Bergen')],
    });
    await api.change('decideGraphReviewItem', { id: merge.id, accept: false });
    await api.change('decideGraphReviewItem', { id: violation.id, accept: true });
    await api.build(graph, { sources: [csv('last.csv', worksFor('Dee', 'Zed'))] });
    expect(await queue()).toEqual([]);
    expect((await correctionsOf(api, graph)).map(({ action, status }) => `${action} ${status}`).sort()).toEqual([
      'ACCEPT ACTIVE',
      'EDIT ACTIVE',
      'MERGE_ENTITIES REVERTED',
      'SWAP ACTIVE',
    ]);
    await expect(api.change('decideGraphReviewItem', { id: violation.id, accept: true })).rejects.toMatchObject({
      code: 'REVIEW_ITEM_NOT_FOUND',
    });
  });
});

describe('a stored answer', () => {
  const ask = (graph) =>
    api.ask(
      { graph, question: 'Where was Ann born?', proposer: 'NETWORK' },
      'id text threshold accepted { hallucinationRisk }',
    );

  it('says whether its evidence still stands', async () => {
    const graph = await staffGraph(api);
    await ask(graph);
    const stored = async () =>
      (
        await api.graph(
          graph,
          'answers { nodes { text version verifier evidenceStands lostEvidence { predicate { label } } } }',
        )
      ).answers.nodes;
    await api.change('mergeGraphEntities', { graph, entities: ['Bo', 'Ann'] });
    expect(await stored()).toEqual([
      { text: 'Oslo', version: 1, verifier: expect.any(String), evidenceStands: true, lostEvidence: [] },
    ]);
    await api.change('retractTriples', { ids: [await tripleId(api, graph, 'Ann', 'born in')] });
    expect(await stored()).toMatchObject([
      { text: 'Oslo', evidenceStands: false, lostEvidence: [{ predicate: { label: 'born in' } }] },
    ]);
  });

  it("takes marks, which give the verifier's precision and a new threshold, and counts a question once", async () => {
    const people = ['Cy', 'Di', 'Ed', 'Flo'];
    const graph = await staffGraph(
      api,
      {},
      csv('born.csv', ...people.map((name) => `${name},person,born in,Oslo,city`)),
    );
    const askOf = (name) =>
      api.ask(
        { graph, question: `Where was ${name} born?`, proposer: 'NETWORK' },
        'id text threshold accepted { hallucinationRisk }',
      );
    const mark = async (name, answerIsRight) =>
      api.mutate(
        'markVerdict',
        { id: (await askOf(name)).id, answer: 'Oslo', answerIsRight },
        'marks { answerIsRight verdict { answer } }',
      );
    expect(await mark('Ann', false)).toEqual({ marks: [{ answerIsRight: false, verdict: { answer: 'Oslo' } }] });
    await mark('Cy', false);
    await expect(api.mutate('recalibrateGraphVerifier', { graph, precision: 0.5 }, 'name')).rejects.toThrow(
      'Mark more',
    );
    for (const name of [...people, 'DI']) await mark(name, true);
    expect((await api.graph(graph, 'verifier { marks precision }')).verifier).toEqual({ marks: 5, precision: 0.8 });
    const { threshold } = await api.mutate('recalibrateGraphVerifier', { graph, precision: 0.5 }, 'threshold');
    const answers = await Promise.all(people.map(askOf));
    expect(answers).toMatchObject(people.map(() => ({ text: 'Oslo', threshold })));
    expect(Math.max(...answers.map(({ accepted }) => accepted[0].hallucinationRisk))).toBeCloseTo(threshold, 5);
  });
});
