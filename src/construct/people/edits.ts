import { isAnchor, type Claim, type ClaimedLink, type DecisionOf } from '../../graph/decision.js';
import type { Ontology } from '../../ontology/ontology.js';
import { upsert } from '../../runtime/collections.js';
import { tripleOf, type Stated } from '../assemble.js';
import type { Finished, KnownTriple } from '../draft.js';
import { termIn, type EntityOf } from './entities.js';

/** Undefined if it names an entity from RDF that the graph no longer has. Unless `isExact`, a label may stand in for a predicate's IRI. */
export function claimed(
  claim: Claim,
  entityOf: EntityOf,
  ontology: Ontology,
  isExact: boolean,
): KnownTriple | undefined {
  const linkOf = ({ predicate, object }: ClaimedLink): Partial<Finished['qualifiers'][number]> => ({
    predicate: isExact ? predicate.iri : termIn(ontology, 'predicates', predicate),
    object: isAnchor(object) ? entityOf(object) : object,
  });
  const finished = {
    subject: entityOf(claim.subject),
    ...linkOf(claim),
    qualifiers: claim.qualifiers.map(linkOf),
    corrections: [],
  };
  const isWhole = finished.subject && [finished, ...finished.qualifiers].every(({ object }) => object);
  return isWhole ? tripleOf([finished as unknown as Finished], ontology) : undefined;
}

/** The last edit of a triple decides whether it is shown. */
export function setEdits(triple: KnownTriple, edits: string[]): void {
  const keys = new Set([...(triple.edits ?? []), ...edits].map((edit) => edit.slice(1)));
  triple.corrections = [...triple.corrections.filter((key) => !keys.has(key)), ...edits.map((edit) => edit.slice(1))];
  triple.edits = edits.length > 0 ? edits : undefined;
  triple.isHidden = edits.at(-1)?.startsWith('-') || undefined;
}

/** Makes a person's edit on some triples, by key. `stating` are the keys of those that its facts became. False if it found nothing to change. */
export function applyEdit(
  { key, add, retract }: DecisionOf<'EDIT'>,
  triples: Map<string, Stated>,
  resolve: (claim: Claim, isExact: boolean) => KnownTriple | undefined,
  stating: string[] = [],
): boolean {
  const added = add && resolve(add, false);
  const retracted = [...new Set([retract && resolve(retract, true)?.key, ...stating])].flatMap(
    (one) => (one && one !== added?.key && triples.get(one)) || [],
  );
  for (const { triple } of retracted) setEdits(triple, [...(triple.edits ?? []), `-${key}`]);
  if (added) {
    const { triple } = upsert(triples, added.key, () => ({ triple: added, facts: [] }));
    setEdits(triple, [...(triple.edits ?? []), `+${key}`]);
  }
  return added !== undefined || retracted.length > 0;
}
