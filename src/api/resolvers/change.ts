import type { Write } from '../../jobs/build-request.js';
import type { Change } from '../../jobs/changes/change.js';
import { unique } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import type { Graph } from '../../store/graphs.js';
import type { Context } from '../context.js';
import { partsOf } from '../tokens.js';
import { GraphBuild } from '../types/build.js';

const MAX_IDS = 1000;

/** `name` tells two mutations apart that were sent with equal inputs and one idempotency key. */
export async function startChange(
  name: string,
  input: Write,
  { builder, actor }: Context,
  change: Change | ((graph: Graph) => Promise<Change>),
): Promise<GraphBuild> {
  const request = { ...input, mutation: name };
  return new GraphBuild(await builder.change(request, actor, typeof change === 'function' ? change : () => change));
}

/** The graph that some ids share, and what each names in it. `parse` gives a graph's id first, and that last. */
async function named<Key>(
  ids: string[],
  what: string,
  parse: (id: string) => [string, ...unknown[], Key] | undefined,
  { store }: Context,
): Promise<{ graph: string; keys: Key[] }> {
  if (ids.length > MAX_IDS)
    throw new UserError('LIMIT_EXCEEDED', `A change may name ${MAX_IDS} ids. Send the rest in another.`);
  const parts = ids.map(parse);
  const [graphId, ...others] = unique(parts.map((one) => one?.[0]));
  if (graphId === undefined || others.length > 0)
    throw new UserError('BAD_USER_INPUT', `Give the field id of one or more ${what}, all of one graph.`);
  return { graph: (await store.graphs.requireById(graphId)).name, keys: parts.map((one) => one!.at(-1) as Key) };
}

type Named<Key> = Promise<{ graph: string; keys: Key[] }>;

export const triplesNamed = (ids: string[], context: Context): Named<string> =>
  named(ids, 'triples', (id) => partsOf(id, 'triple', 'string', 'number', 'string'), context);

export const correctionsNamed = (ids: string[], context: Context): Named<number> =>
  named(ids, 'corrections', (id) => partsOf(id, 'correction', 'string', 'number'), context);

export const reviewItemNamed = (id: string, context: Context): Named<string> =>
  named([id], 'items of the review queue', (one) => partsOf(one, 'review', 'string', 'string'), context);
