import { cleanLabel } from '../../graph/extraction.js';
import { upsert } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import type { GraphState } from '../../store/states.js';
import { ALL } from '../access/caller.js';
import type { Context } from '../context.js';
import { partsOf } from '../tokens.js';
import { GraphAnswer } from '../types/answer.js';
import { GraphBuild } from '../types/build.js';
import { GraphCorrection } from '../types/correction.js';
import { GraphEntity, Triple } from '../types/facts.js';
import { KnowledgeGraph } from '../types/graph.js';

type Reference = Record<string, unknown>;

/** A gateway sends many references at once, nearly always into one version, which is then looked up once. */
const lookedUp = new WeakMap<Context['loaders'], Map<string, Promise<GraphState | undefined>>>();

function stateOf(
  by: 'graphById' | 'graphByName',
  key: string,
  version: number | undefined,
  { loaders, store, caller }: Context,
): Promise<GraphState | undefined> {
  async function find(): Promise<GraphState | undefined> {
    const graph = await loaders[by].load(key);
    if (!graph || !caller.may('READER', graph.name) || (version ?? 0) > caller.newest(graph)) return undefined;
    return store.states.at(graph, version ?? graph.published).catch((error: unknown) => {
      if (error instanceof UserError && error.code === 'VERSION_NOT_FOUND') return undefined;
      throw error;
    });
  }
  return upsert(
    upsert(lookedUp, loaders, () => new Map()),
    `${by} ${version} ${key}`,
    find,
  );
}

async function findEntity({ id, graphName, iri }: Reference, context: Context): Promise<GraphEntity | null> {
  const [graphId, version, wanted = String(iri)] = partsOf(id, 'entity', 'string', 'number', 'string') ?? [];
  const state = await (graphId
    ? stateOf('graphById', graphId, version, context)
    : stateOf('graphByName', typeof graphName === 'string' ? graphName : '', undefined, context));
  const entity = state?.snapshot.entities[state.snapshot.nodeOf(wanted) ?? -1];
  return entity ? new GraphEntity(state, entity) : null;
}

async function findTriple({ id }: Reference, context: Context): Promise<Triple | null> {
  const [graphId = '', version, key = ''] = partsOf(id, 'triple', 'string', 'number', 'string') ?? [];
  const state = await stateOf('graphById', graphId, version, context);
  const index = state?.snapshot.findTriple(key);
  return index === undefined ? null : new Triple(state!, index);
}

async function findCorrection({ id }: Reference, { loaders, store, caller }: Context): Promise<GraphCorrection | null> {
  const [graphId = '', row = 0] = partsOf(id, 'correction', 'string', 'number') ?? [];
  const graph = await loaders.graphById.load(graphId);
  const correction = graph && caller.may('EDITOR', graph.name) ? await store.corrections.find(graph, row) : null;
  return correction && new GraphCorrection(correction);
}

const nameOf = async ({ graphId }: { graphId: string }, { loaders }: Context): Promise<string> =>
  (await loaders.graphById.load(graphId))?.name ?? ALL;

/** How a gateway finds each of our entities by its key. An unknown key gives null, and so does one that the caller may not see. */
export const REFERENCES: Record<string, (reference: Reference, context: Context) => Promise<object | null>> = {
  GraphEntity: findEntity,
  Triple: findTriple,
  GraphCorrection: findCorrection,
  async GraphBuild({ id }, context) {
    const build = await context.store.builds.find(cleanLabel(String(id)));
    return build && context.caller.may('EDITOR', await nameOf(build, context)) ? new GraphBuild(build) : null;
  },
  async GraphAnswer({ id }, context) {
    const answer = await context.store.answers.find(cleanLabel(String(id)));
    return answer && context.caller.maySee(answer, await nameOf(answer, context))
      ? GraphAnswer.of(answer, context)
      : null;
  },
  async KnowledgeGraph({ name }, { loaders, caller }) {
    const graph = await loaders.graphByName.load(String(name));
    return graph && caller.may('READER', graph.name) ? new KnowledgeGraph(graph) : null;
  },
};
