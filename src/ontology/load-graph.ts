import { Snapshot } from '../graph/snapshot.js';
import { Ontology, type OntologyDefinition } from './ontology.js';

export interface LoadedGraph {
  ontology: Ontology;
  snapshot: Snapshot;
}

/** RDF may give the labels of its own types and predicates, which are then entities too. */
export async function loadGraph(
  definition: OntologyDefinition,
  ...pages: Parameters<Snapshot['load']>
): Promise<LoadedGraph> {
  const snapshot: Snapshot = new Snapshot((iri) => ontology.labelOf(iri));
  const ontology = new Ontology(definition, (iri) => snapshot.entities[snapshot.nodeOf(iri) ?? -1]?.label);
  return { ontology, snapshot: await snapshot.load(...pages) };
}

/** Triples that are taken as they stand. */
export const openGraph = (snapshot: Snapshot): LoadedGraph => ({
  snapshot,
  ontology: new Ontology({ open: true, types: [], predicates: [] }, (label) => label),
});
