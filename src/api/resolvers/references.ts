import { cleanLabel } from '../../graph/extraction.js';
import { UserError } from '../../runtime/user-error.js';
import type { Graph } from '../../store/graphs.js';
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

async function stateOf(
  graph: Graph | null,
  version: number | undefined,
  { store, caller }: Context,
): Promise<GraphState | undefined> {
  if (!graph || !caller.may('READER', graph.name) || (version ?? 0) > caller.newest(graph)) return undefined;
  return store.states.at(graph, version ?? graph.published).catch((error: unknown) => {
    if (error instanceof UserError && error.code === 'VERSION_NOT_FOUND') return undefined;
    throw error;
  });
}

async function findEntity({ id, graphName, iri }: Reference, context: Context): Promise<GraphEntity | null> {
  const [graphId, version, wanted = String(iri)] = partsOf(id, 'entity', 'string', 'number', 'string') ?? [];
  const graph = await (graphId
    ? context.loaders.graphById.load(graphId)
    : context.loaders.graphByName.load(typeof graphName === 'string' ? graphName : ''));
  const state = await stateOf(graph, version, context);
  const entity = state?.snapshot.entities[state.snapshot.nodeOf(wanted) ?? -1];
  return entity ? new GraphEntity(state, entity) : null;
}

async function findTriple({ id }: Reference, context: Context): Promise<Triple | null> {
  const [graphId = '', version, key = ''] = partsOf(id, 'triple', 'string', 'number', 'string') ?? [];
  const state = await stateOf(await context.loaders.graphById.load(graphId), version, context);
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
