import type { Computation } from '../answer/compute/computation.js';
import type { Verdict } from '../answer/verdict.js';
import type { Snapshot } from '../graph/snapshot.js';
import { isEntity, type Term } from '../graph/terms.js';
import type { Answer } from '../store/answers.js';

/** A node's number holds only within one loaded snapshot, so what is stored is its term. */
export type StoredVerdict = Omit<Verdict, 'node'> & { term?: Term };

export const roundsOf = ({ rounds }: Answer): StoredVerdict[][] => rounds as unknown as StoredVerdict[][];

export const computationOf = ({ computation }: Answer): Computation | undefined =>
  (computation as unknown as Computation | null) ?? undefined;

export function storedVerdict({ node, ...verdict }: Verdict, snapshot: Snapshot): StoredVerdict {
  const term = node === undefined ? undefined : snapshot.nodes[node];
  return { ...verdict, term: term && isEntity(term) ? term.iri : term };
}

export const loadedVerdict = ({ term, ...verdict }: StoredVerdict, snapshot: Snapshot): Verdict => ({
  ...verdict,
  node: term === undefined ? undefined : snapshot.nodeOf(term),
});
