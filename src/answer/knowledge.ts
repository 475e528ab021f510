import type { LoadedGraph } from '../ontology/load-graph.js';
import type { Select } from './compute/run.js';
import type { Verifier } from './verifier.js';

/** A graph that is open for questions. */
export interface Knowledge extends LoadedGraph {
  verifier: Verifier;
  /** Absent for triples that a caller brought, on which nothing is computed. */
  select?: Select;
  /** The keys of the triples of the sources whose names pass a test. */
  triplesOfSources?(isMeant: (name: string) => boolean): Promise<Iterable<string>>;
  countUnreadSources?(): Promise<number>;
}
