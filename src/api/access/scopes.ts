import { cleanLabel } from '../../graph/extraction.js';
import { UserError } from '../../runtime/user-error.js';
import type { Store } from '../../store/store.js';
import type { Context } from '../context.js';
import { graphIdIn } from '../tokens.js';
import { ALL, type Caller, type Role } from './caller.js';

/** A field's arguments, with those of its `input` beside them. */
export interface Arguments {
  graph?: string | null;
  name?: string;
  version?: number | null;
  id?: string;
  ids?: string[];
}

/** Finds the graph that a field is about, and throws unless the caller has a role in it. What does not exist is left to the field. */
export type Scope = (
  role: Role,
  context: Context,
  args: Arguments,
  parent: { graphId?: string },
) => Promise<void> | void;

/** A draft needs an editor. */
export async function requireAccess(
  role: Role,
  { caller, store }: { caller: Caller; store: Store },
  graph: string,
  version?: number | null,
): Promise<void> {
  caller.require(role, graph);
  if (typeof version !== 'number' || caller.may('EDITOR', graph)) return;
  if (version > (await store.graphs.require(graph)).published)
    throw new UserError(
      'FORBIDDEN',
      `Version ${version} is not published, so it needs the role EDITOR. Give no version for the published one.`,
    );
}

async function byId(role: Role, { caller, loaders }: Context, graphId?: string): Promise<void> {
  const graph = graphId && (await loaders.graphById.load(graphId));
  if (graph) caller.require(role, graph.name, 'its graph');
}

export const SCOPES = {
  server: (role, { caller }) => caller.require(role, ALL),
  graph: (role, context, { graph, name, version }) => requireAccess(role, context, graph ?? name ?? ALL, version),
  /** Without a graph, the caller brings the triples. */
  graphIfAny: (role, context, { graph, version }) =>
    typeof graph === 'string' ? requireAccess(role, context, graph, version) : undefined,
  /** The field refuses ids of several graphs. */
  ids: (role, context, { id, ids }) => byId(role, context, graphIdIn(id ?? ids![0])),
  build: async (role, context, { id }) =>
    byId(role, context, (await context.store.builds.find(cleanLabel(id!)))?.graphId),
  source: async (role, context, { id }) =>
    byId(role, context, (await context.store.sources.find([cleanLabel(id!)]))[0]?.graphId),
  async answer(role, context, { id }) {
    const answer = await context.store.answers.find(cleanLabel(id!));
    await byId(role === 'READER' && answer?.actor !== context.actor ? 'EDITOR' : role, context, answer?.graphId);
  },
  async parent(role, context, _args, { graphId }) {
    context.caller.require(role, (await context.loaders.graphById.load(graphId ?? ''))?.name ?? ALL, 'its graph');
  },
} satisfies Record<string, Scope>;
