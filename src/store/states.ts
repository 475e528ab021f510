import { LRUCache } from 'lru-cache';
import { cleanLabel } from '../graph/extraction.js';
import { Snapshot } from '../graph/snapshot.js';
import { withStatedTypes, type Entity, type Mentioned, type Triple } from '../graph/terms.js';
import { loadGraph } from '../ontology/load-graph.js';
import { Ontology, type OntologyDefinition } from '../ontology/ontology.js';
import { maxBy, unique } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Database } from './database.js';
import type { Graph, Graphs, Version } from './graphs.js';
import { Lookups } from './lookups.js';
import type { Provenance } from './provenance.js';
import { pagesOf, readPage, changesSince, type RowPage } from './ranged.js';
import type { Source, Sources } from './sources.js';

export type GraphRef = Pick<Graph, 'id' | 'name' | 'epoch'>;

type OntologyRef = Pick<Version, 'graphId' | 'ontology'>;

/** Everything that a read of one version needs from memory. */
export interface GraphState {
  graph: GraphRef;
  version: Version;
  ontology: Ontology;
  snapshot: Snapshot;
  /** Set when the snapshot has only what these sources say. */
  sources?: Pick<Source, 'id' | 'name'>[];
  /** Only a few of the version's rows are loaded. */
  isPart?: true;
}

// What names a row comes first.
const COLUMNS = {
  Entity: ['iri', 'label', 'aliases', 'types', 'formerIris', 'names', 'mentions', 'tallies'],
  Triple: ['key', 'subject', 'predicate', 'object', 'qualifiers', 'wordings', 'corrections'],
};

/** Under 1 GB. */
const CACHED_TRIPLES = 2_000_000;
/** A larger version counts as this much, so that it is not dropped for a small graph, or before its successor is made from it. */
const LARGEST = 0.75 * CACHED_TRIPLES;
/** Of one graph. A busy one would otherwise fill the cache with versions that nobody reads any more. */
const CACHED_VERSIONS = 8;
const CACHED_ONTOLOGIES = 32;

/** Loads versions into memory on first use, from an earlier one and its changes if it can, and keeps those used last. */
export class States {
  private readonly states = new LRUCache<string, GraphState, () => Promise<GraphState>>({
    maxSize: CACHED_TRIPLES,
    sizeCalculation: ({ snapshot, ontology }) => Math.min(LARGEST, 1000 + snapshot.tripleCount + ontology.types.size),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: load }) => load(),
  });

  private readonly ontologies = new LRUCache<string, Ontology, OntologyRef>({
    max: CACHED_ONTOLOGIES,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { graphId, ontology } }) =>
      new Ontology(JSON.parse(await this.graphs.ontologyDefinition(graphId, ontology)) as OntologyDefinition),
  });

  constructor(
    private readonly database: Database,
    private readonly graphs: Graphs,
    private readonly sources: Sources,
    private readonly provenance: Provenance,
  ) {}

  /** Spares the reads that go from entity to entity a wait at each. */
  whole(state: GraphState, number = state.version.number): GraphState | Promise<GraphState> {
    return state.isPart || state.sources || number !== state.version.number ? this.at(state.graph, number) : state;
  }

  at({ id, name, epoch }: GraphRef, number: number): Promise<GraphState> {
    return this.states.forceFetch(`${id} ${epoch} ${number}`, {
      context: () => this.load({ id, name, epoch }, number),
    });
  }

  /** The published version, unless a number is given. */
  async named(name: string, number?: number | null): Promise<GraphState> {
    const graph = await this.graphs.require(name);
    return this.at(graph, number ?? graph.published);
  }

  /** A version as it would be with only some of its sources. With no names, it is the version. */
  async limited(state: GraphState, names?: string[] | null): Promise<GraphState> {
    if (!names) return state;
    const { graph, version, snapshot } = state;
    const wanted = unique(names.map(cleanLabel)).sort();
    if (wanted.length === 0)
      throw new UserError('BAD_USER_INPUT', 'The list of sources is empty. Name some, or leave it out.');
    const sources = await this.sources.named(version, wanted);
    const found = new Set(sources.map(({ name }) => name));
    const unknown = wanted.find((name) => !found.has(name));
    if (unknown !== undefined)
      throw new UserError(
        'SOURCE_NOT_FOUND',
        `Version ${version.number} has no source ${quoted(unknown)}. Give a name from its sources.`,
      );
    const load = async (): Promise<GraphState> => {
      const keys = await this.provenance.quotedBy(version, sources);
      const triples = [...keys]
        .flatMap((key) => snapshot.findTriple(key) ?? [])
        .sort((a, b) => a - b)
        .map((at) => snapshot.triple(at));
      const links = triples.flatMap((triple) => [triple, ...triple.qualifiers]);
      const named = new Set([...triples.map(({ subject }) => subject), ...links.map(({ object }) => object)]);
      const entities = snapshot.entities.filter(({ iri }) => named.has(iri));
      return { ...state, sources, snapshot: await new Snapshot(snapshot.labelOf).load([entities], [triples]) };
    };
    return this.states.forceFetch(`${graph.id} ${graph.epoch} ${version.number} ${digest(wanted)}`, { context: load });
  }

  /** A version with only some of its triples and entities loaded, for showing those without the cost of the whole. */
  async part(graph: GraphRef, version: Version, triples: Triple[], iris: string[] = []): Promise<GraphState> {
    const links = triples.flatMap((triple) => [triple, ...triple.qualifiers]);
    const named = [
      ...iris,
      ...triples.map(({ subject }) => subject),
      ...links.flatMap(({ predicate, object }) => (typeof object === 'string' ? [predicate, object] : predicate)),
    ];
    const lookups = new Lookups(this.database, version);
    const entities = await lookups.rows<Entity>('Entity', unique(named));
    const loaded = new Set(named);
    const types = await lookups.rows<Entity>(
      'Entity',
      unique(entities.flatMap((entity) => entity.types)).filter((iri) => !loaded.has(iri)),
    );
    return { ...(await this.stateOf(graph, version, [entities, types], [triples])), isPart: true };
  }

  forget(graphId: string): void {
    for (const cache of [this.states, this.ontologies])
      for (const key of [...cache.keys()]) if (key.startsWith(graphId)) cache.delete(key);
  }

  ontologyOf(version: OntologyRef): Promise<Ontology> {
    return this.ontologies.forceFetch(`${version.graphId} ${version.ontology}`, { context: version });
  }

  private async load(graph: GraphRef, number: number): Promise<GraphState> {
    const version = await this.graphs.requireVersion(graph, number);
    const { pool } = this.database;
    for (const key of [...this.states.keys()].filter((one) => one.startsWith(graph.id)).slice(CACHED_VERSIONS - 1))
      this.states.delete(key);
    const earlier = maxBy(
      [...this.states.values()].filter(
        (state) =>
          state.graph.id === graph.id &&
          state.graph.epoch === graph.epoch &&
          !state.sources &&
          state.version.number < number,
      ),
      (state) => state.version.number,
    );
    const since = earlier?.version.number;
    const [entities, triples] = await Promise.all(
      (['Entity', 'Triple'] as const).map(async (table) => {
        const columns = COLUMNS[table];
        const changes = since === undefined ? undefined : await changesSince(pool, table, columns[0], version, since);
        // In the order of their ids, whichever version they start from, since cursors hold positions.
        const read = (after: number): Promise<RowPage> =>
          readPage(pool, table, columns, { ...version, since, isShown: true }, after || (changes?.after ?? 0));
        return { gone: changes?.gone ?? [], read };
      }),
    );
    async function* entityPages(): AsyncGenerator<Entity[]> {
      for await (const page of pagesOf<Mentioned>(entities.read)) yield page.map(withStatedTypes);
    }
    return this.stateOf(
      graph,
      version,
      entityPages(),
      pagesOf<Triple>(triples.read),
      earlier && { snapshot: earlier.snapshot, goneEntities: entities.gone, goneTriples: triples.gone },
    );
  }

  private async stateOf(
    graph: GraphRef,
    version: Version,
    ...pages: Parameters<Snapshot['load']>
  ): Promise<GraphState> {
    const { definition } = await this.ontologyOf(version);
    return { graph, version, ...(await loadGraph(definition, ...pages)) };
  }
}
