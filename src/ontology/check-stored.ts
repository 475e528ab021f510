import type { Violation } from '../graph/correction.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Qualifier, Term, Triple } from '../graph/terms.js';
import { checkQualifier, checkTriple } from './check.js';
import type { Ontology } from './ontology.js';
import type { CheckedTriple } from './rules/rule.js';

interface Checked {
  snapshot: Pick<Snapshot, 'entity'>;
  ontology: Ontology;
}

export interface CheckedVersion extends Checked {
  snapshot: Snapshot;
  version: { graphId: string; number: number; contentHash: string };
}

const resolve = (term: Term, snapshot: Checked['snapshot']): CheckedTriple['object'] =>
  typeof term === 'string' ? snapshot.entity(term) : term;

/** Violations are not stored. They follow from the triple, its entities' types and the ontology. */
export const violationsOfTriple = (
  { subject, predicate, object }: Triple,
  { snapshot, ontology }: Checked,
): Violation[] =>
  checkTriple({ subject: snapshot.entity(subject), predicate, object: resolve(object, snapshot) }, ontology);

export const violationsOfQualifier = (
  { predicate, object }: Qualifier,
  on: Triple,
  { snapshot, ontology }: Checked,
): Violation[] => checkQualifier({ predicate, object: resolve(object, snapshot) }, on.predicate, ontology);
