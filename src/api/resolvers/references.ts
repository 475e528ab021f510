import { cleanLabel } from '../../graph/extraction.js';
import { groupBy } from '../../runtime/collections.js';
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

type Finder = (references: Reference[], context: Context) => Promise<(object | null | undefined)[]>;

/** Where a reference leads: into a graph by its id or its name, at a version or else the published one, to an IRI or a key. */
interface Place {
  graphId?: string;
  graphName?: string;
  version?: number;
  wanted: string;
}

async function stateAt(
  { graphId, graphName = '', version }: Place,
  { loaders, store, caller }: Context,
): Promise<GraphState | undefined> {
  const graph = await (graphId ? loaders.graphById.load(graphId) : loaders.graphByName.load(graphName));
  if (!graph || !caller.may('READER', graph.name) || (version ?? 0) > caller.newest(graph)) return undefined;
  return store.states.at(graph, version ?? graph.published).catch((error: unknown) => {
    if (error instanceof UserError && error.code === 'VERSION_NOT_FOUND') return undefined;
    throw error;
  });
}

/** A gateway's references nearly always lead into one version, which is then looked up once. */
const inVersions =
  (placeOf: (reference: Reference) => Place, find: (state: GraphState, wanted: string) => object | undefined): Finder =>
  async (references, context) => {
    const found: (object | undefined)[] = [];
    let [last, state]: [Place?, GraphState?] = [];
    for (const place of references.map(placeOf)) {
      if (
        !last ||
        last.graphId !== place.graphId ||
        last.graphName !== place.graphName ||
        last.version !== place.version
      )
        state = await stateAt((last = place), context);
      found.push(state && find(state, place.wanted));
    }
    return found;
  };

const findEntities = inVersions(
  ({ id, graphName, iri }) => {
    const parts = partsOf(id, 'entity', 'string', 'number', 'string');
    return parts
      ? { graphId: parts[0], version: parts[1], wanted: parts[2] }
      : { graphName: typeof graphName === 'string' ? graphName : '', wanted: String(iri) };
  },
  (state, iri) => {
    const entity = state.snapshot.entities[state.snapshot.nodeOf(iri) ?? -1];
    return entity && new GraphEntity(state, entity);
  },
);

const findTriples = inVersions(
  ({ id }) => {
    const [graphId, version, wanted = ''] = partsOf(id, 'triple', 'string', 'number', 'string') ?? [];
    return { graphId, version, wanted };
  },
  (state, key) => {
    const index = state.snapshot.findTriple(key);
    return index === undefined ? undefined : new Triple(state, index);
  },
);

async function findCorrection({ id }: Reference, { loaders, store, caller }: Context): Promise<GraphCorrection | null> {
  const [graphId = '', row = 0] = partsOf(id, 'correction', 'string', 'number') ?? [];
  const graph = await loaders.graphById.load(graphId);
  const correction = graph && caller.may('EDITOR', graph.name) ? await store.corrections.find(graph, row) : null;
  return correction && new GraphCorrection(correction);
}

const nameOf = async ({ graphId }: { graphId: string }, { loaders }: Context): Promise<string> =>
  (await loaders.graphById.load(graphId))?.name ?? ALL;

const each =
  (find: (reference: Reference, context: Context) => Promise<object | null>): Finder =>
  async (references, context) =>
    // One that fails leaves the others standing.
    Promise.all(references.map((reference) => find(reference, context).catch((error: Error) => error)));

/** By the name of each type, which is also its class's. An unknown key gives nothing, and so does one that the caller may not see. */
const FINDERS = new Map<unknown, Finder>(
  Object.entries({
    GraphEntity: findEntities,
    Triple: findTriples,
    GraphCorrection: each(findCorrection),
    GraphBuild: each(async ({ id }, context) => {
      const build = await context.store.builds.find(cleanLabel(String(id)));
      return build && context.caller.may('EDITOR', await nameOf(build, context)) ? new GraphBuild(build) : null;
    }),
    GraphAnswer: each(async ({ id }, context) => {
      const answer = await context.store.answers.find(cleanLabel(String(id)));
      return answer && context.caller.maySee(answer, await nameOf(answer, context))
        ? GraphAnswer.of(answer, context)
        : null;
    }),
    KnowledgeGraph: each(async ({ name }, { loaders, caller }) => {
      const graph = await loaders.graphByName.load(String(name));
      return graph && caller.may('READER', graph.name) ? new KnowledgeGraph(graph) : null;
    }),
  }),
);

/** `_entities`, a type at a time. Apollo's own resolver makes several promises for each reference. */
export async function resolveReferences(
  _root: unknown,
  { representations }: { representations: Reference[] },
  context: Context,
): Promise<unknown[]> {
  const found = new Array<unknown>(representations.length);
  for (const [type, places] of groupBy(representations.keys(), (at) => representations[at].__typename)) {
    const find = FINDERS.get(type);
    if (!find)
      throw new UserError(
        'BAD_USER_INPUT',
        `A reference's __typename must be one of ${[...FINDERS.keys()].join(', ')}.`,
      );
    (
      await find(
        places.map((at) => representations[at]),
        context,
      )
    ).forEach((one, at) => (found[places[at]] = one));
  }
  return found;
}
