import { commit, ended, send } from '../commit.js';
import { checked, q, valuesOf, type Operation, type Table } from './operation.js';
import { claim, count, question } from './questions.js';
import { onSide, READS } from './reads.js';
import { newName, reason, type Fact, type Scene } from './scene.js';

const SIDE = 'side graph';

type InputOf = (scene: Scene, fact: Fact) => object | Promise<object>;

/** A mutation that starts a build, until the client hears that it has landed. It must make a version. */
const building = (mutation: string, inputOf: InputOf, detail?: string): Table => ({
  [`Mutation.${mutation}${detail ? `: ${detail}` : ''}`]: async (main, fact) => {
    const scene = detail === SIDE ? main.side : main;
    const [input, before] = [await inputOf(scene, fact), await scene.head()];
    main.cleanups.push(async () => {
      if (!('dryRun' in input) && (await scene.head()) === before) throw new Error('It made no version.');
    });
    return () => commit(scene.server, mutation, input);
  },
});

const setting = (mutation: string, inputOf: InputOf): Table => ({
  [`Mutation.${mutation}`]: async (scene, fact) => {
    const input = await inputOf(scene, fact);
    return () => send(scene.server, mutation, input, '__typename');
  },
});

const afterCommit =
  (operation: Operation): Operation =>
  async (scene, fact) => {
    await scene.edit();
    return operation(scene, fact);
  };

const mutate = ({ server }: Scene, selection: string): Promise<unknown> =>
  server.client.request(`mutation { ${selection} }`);

/** If the queue is empty, a table with one contradiction fills it. */
async function reviewItem(scene: Scene): Promise<object> {
  const id = await scene.find('id', 'head { reviewQueue(first: 1) { nodes { id } } }');
  if (id) return { id, accept: true, reason };
  const [things, values] = [Array.from({ length: 40 }, newName), newName().toLowerCase()];
  const rows = [...things, things[0]].map((thing) => `${thing}\t${values}\t${newName()}`);
  await scene.add({ name: `${values}.tsv`, text: ['subject\tpredicate\tobject', ...rows].join('\n') });
  return { id: await scene.find('id', 'head { reviewQueue(first: 1) { nodes { id } } }'), accept: true, reason };
}

async function split(scene: Scene, fact: Fact): Promise<object> {
  if (scene.rowsOf.get(fact.subject)!.length < 2) return split(scene, scene.fact());
  return { graph: scene.graph, entity: fact.subject, triples: [await scene.tripleId(fact)], reason };
}

export const CHANGES: Table = {
  ...setting('markVerdict', async (scene) => ({ ...(await scene.answer()), answerIsRight: true })),
  ...setting('recalibrateGraphVerifier', async (scene) => {
    while ((await scene.find<number>('marks', 'verifier { marks }')) < 5)
      await send(scene.server, 'markVerdict', { ...(await scene.answer()), answerIsRight: true });
    const reset = { graph: scene.graph, precision: null };
    scene.cleanups.push(() => send(scene.server, 'recalibrateGraphVerifier', reset, 'name'));
    return { graph: scene.graph, precision: 0.5 };
  }),
  ...setting('setGraphGuidance', ({ graph }, { claim: guidance }) => ({ graph, guidance })),
  ...setting('setGraphReview', ({ graph }) => ({ graph, review: false })),
  'Mutation.createGraph': (scene) => () => scene.create('Graph'),
  'Mutation.createApiKey': (scene) => () => scene.create('ApiKey'),
  'Mutation.revokeApiKey': async (scene) => {
    const name = await scene.create('ApiKey');
    return async () => checked(await mutate(scene, `revokeApiKey(name: "${name}") { revokedAt }`), /"revokedAt":"/);
  },
  ...building('addTriple', (scene, fact) => scene.addition(fact)),
  ...building('changeTriple', async (scene, fact) => ({
    id: await scene.tripleId(fact),
    object: scene.fact().subject,
    reason,
  })),
  ...building('retractTriples', async (scene, fact) => ({ ids: [await scene.tripleId(fact)], reason })),
  ...building('revertCorrections', async (scene) => ({ ids: [await scene.edit()], reason }), 'an edit'),
  ...building('startGraphBuild', (scene) => ({ graph: scene.graph, sources: [scene.file()] }), 'add one row'),
  ...building(
    'startGraphBuild',
    async (scene) => {
      const file = scene.file();
      await scene.add(file);
      return { graph: scene.graph, removeSources: [file.name] };
    },
    'remove one row',
  ),
  ...building('decideGraphReviewItem', reviewItem),
  ...setting('publishGraphVersion', async (scene) => ({ graph: scene.graph, number: await scene.draft() })),
  ...setting('discardGraphDrafts', async (scene) => ({ graph: scene.graph, expectedHead: await scene.draft() })),
  'Subscription.graphBuildProgress: replay': async (scene) => {
    const id = await scene.find('id', 'builds(first: 1, status: SUCCEEDED) { nodes { id } }');
    return () => ended(scene.server, id);
  },
  'Subscription.graphCorrections: replay': async (scene) => {
    const id = await scene.edit();
    const filter = `{ version: ${await scene.head()} }`;
    const events = `subscription { graphCorrections(graph: "${scene.graph}", filter: ${filter}) { correction { id } } }`;
    return async () => {
      for await (const event of scene.server.client.subscribe(events, {})) return checked(event, id);
      throw new Error('It ended with no event.');
    };
  },
  'GraphVersion.entity: first after a commit': afterCommit(READS['GraphVersion.entity: by label']),
  'GraphVersion.reviewQueue: first after a commit': afterCommit(READS['GraphVersion.reviewQueue']),
  'GraphVersion.sparql: first after a commit': afterCommit(READS['GraphVersion.sparql']),
  'Query.askGraph: first after a commit': afterCommit(question),
  'Query.askGraph: first count after a commit': afterCommit(count),
  'Query.verifyText: first after a commit': afterCommit(claim),
  ...building('renameGraphEntity', ({ graph }, { subject }) => ({
    graph,
    entity: subject,
    label: `${subject} ${newName()}`,
    reason,
  })),
  ...building('addOntologyTerm', ({ graph }) => ({ graph, kind: 'PREDICATE', label: newName() }), SIDE),
  ...building('mapGraphTerm', ({ graph }) => ({ graph, kind: 'PREDICATE', label: newName(), term: 'employer' }), SIDE),
  'Mutation.resumeGraphBuild: side graph': onSide(async (scene) => {
    const id = await scene.halted('PAUSED');
    return () => commit(scene.server, 'resumeGraphBuild', { id });
  }),
  'Mutation.cancelGraphBuild: side graph': onSide(async (scene) => {
    const id = await scene.halted('PAUSED');
    return async () => checked(await mutate(scene, `cancelGraphBuild(id: "${id}") { status }`), 'CANCELLED');
  }),
  'Mutation.retryGraphBuild: side graph, until it pauses again': onSide(async (scene) => {
    const id = await scene.halted('CANCELLED');
    return async () =>
      ended(scene.server, valuesOf(await mutate(scene, `retryGraphBuild(id: "${id}") { id }`), 'id')[0], 'PAUSED');
  }),
};

export const WHOLE_CHANGES: Table = {
  ...building('setGraphEntityTypes', ({ graph }, { subject }) => ({
    graph,
    entity: subject,
    types: ['thing'],
    reason,
  })),
  ...building('mergeGraphEntities', ({ graph }, { subject, object }) => ({
    graph,
    entities: [subject, object],
    reason,
  })),
  ...building('splitGraphEntity', split),
  ...building('addTriple', (scene) => ({ ...scene.addition(), dryRun: true }), 'dry run'),
  ...building('restoreGraphVersion', ({ graph }) => ({ graph, number: 2 })),
  ...building('eraseGraphSource', async (scene) => {
    const file = scene.file();
    await scene.add(file);
    return { graph: scene.graph, source: file.name, reason };
  }),
};

export const DELETION: Table = {
  'Mutation.deleteGraph': (scene) => async () =>
    checked(await mutate(scene, `deleteGraph(name: ${q(scene.graph)})`), 'true'),
};
