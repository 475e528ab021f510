import { LRUCache } from 'lru-cache';
import { Snapshot } from '../graph/snapshot.js';
import type { Entity, Triple } from '../graph/terms.js';
import { Ontology, type OntologyDefinition } from '../ontology/ontology.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Database } from './database.js';
import type { Graph, Graphs, Version } from './graphs.js';
import { pagesOf, RANGED, readPage, type RangedTable } from './ranged.js';

export type GraphRef = Pick<Graph, 'id' | 'name'>;

type OntologyRef = Pick<Version, 'graphId' | 'ontology'>;

/** Everything that a read of one version needs from memory. */
export interface GraphState {
  graph: GraphRef;
  version: Version;
  ontology: Ontology;
  snapshot: Snapshot;
}

/** About 1 GB. A single larger version is still kept, alone. */
const CACHED_TRIPLES = 2_000_000;
const CACHED_ONTOLOGIES = 32;

/** Loads versions into memory on first use, and keeps those used last. */
export class States {
  private readonly states = new LRUCache<string, GraphState, { graph: GraphRef; number: number }>({
    maxSize: CACHED_TRIPLES,
    sizeCalculation: ({ snapshot, ontology }) =>
      Math.min(CACHED_TRIPLES, 1000 + snapshot.tripleCount + ontology.types.size),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.load(context.graph, context.number),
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
  ) {}

  at({ id, name }: GraphRef, number: number): Promise<GraphState> {
    return this.states.forceFetch(`${id} ${number}`, { context: { graph: { id, name }, number } });
  }

  /** The published version, unless a number is given. */
  async named(name: string, number?: number | null): Promise<GraphState> {
    const graph = await this.graphs.require(name);
    return this.at(graph, number ?? graph.published);
  }

  ontologyOf(version: OntologyRef): Promise<Ontology> {
    return this.ontologies.forceFetch(`${version.graphId} ${version.ontology}`, { context: version });
  }

  private async load(graph: GraphRef, number: number): Promise<GraphState> {
    const version = await this.graphs.version(graph.id, number);
    if (!version)
      throw new UserError(
        'VERSION_NOT_FOUND',
        `The graph ${quoted(graph.name)} has no version ${number}. Its field versions lists them.`,
      );
    const { definition } = await this.ontologyOf(version);
    const rows = <Row>(table: RangedTable, columns: string[]): AsyncIterable<Row[]> =>
      pagesOf((after) => readPage(this.database.pool, table, columns, version, after));
    const entities = rows<Entity>('Entity', ['iri', 'label', 'aliases', 'types', 'formerIris', 'names']);
    // RDF may give the labels of its own types and predicates, which are then entities too.
    const snapshot: Snapshot = new Snapshot((iri) => ontology.labelOf(iri));
    const ontology = new Ontology(definition, (iri) => snapshot.entities[snapshot.nodeOf(iri) ?? -1]?.label);
    return { graph, version, ontology, snapshot: await snapshot.load(entities, rows<Triple>('Triple', RANGED.Triple)) };
  }
}
