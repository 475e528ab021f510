import { UserError } from '../../runtime/user-error.js';
import type { Graph } from '../../store/graphs.js';
import type { GraphState } from '../../store/states.js';
import type { Context } from '../context.js';
import { partsOf } from '../tokens.js';
import { GraphCorrection } from '../types/correction.js';
import { GraphEntity, Triple } from '../types/facts.js';
import { KnowledgeGraph } from '../types/graph.js';
import { findAnswer } from './answer.resolver.js';
import { findBuild } from './build.resolver.js';

type Reference = Record<string, unknown>;

async function stateOf(
  graph: Graph | null,
  version: number | undefined,
  { store }: Context,
): Promise<GraphState | undefined> {
  if (!graph) return undefined;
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

async function findCorrection({ id }: Reference, { loaders, store }: Context): Promise<GraphCorrection | null> {
  const [graphId = '', row = 0] = partsOf(id, 'correction', 'string', 'number') ?? [];
  const graph = await loaders.graphById.load(graphId);
  const correction = graph && (await store.corrections.find(graph, row));
  return correction && new GraphCorrection(correction);
}

/** How a gateway finds each of our entities by its key. An unknown key gives null. */
export const REFERENCES: Record<string, (reference: Reference, context: Context) => Promise<object | null>> = {
  GraphEntity: findEntity,
  Triple: findTriple,
  GraphCorrection: findCorrection,
  GraphBuild: ({ id }, context) => findBuild(String(id), context),
  GraphAnswer: ({ id }, context) => findAnswer(String(id), context),
  async KnowledgeGraph({ name }, { loaders }) {
    const graph = await loaders.graphByName.load(String(name));
    return graph && new KnowledgeGraph(graph);
  },
};
