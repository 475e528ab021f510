import { quoted } from '../../runtime/user-error.js';
import { anyOf, type QualifierRule } from './rule.js';

/** The qualifier must be on the list of the triple's predicate, if that has a list. */
export const allowedQualifierRule: QualifierRule = function* ({ predicate }, { label, allowedQualifiers }, ontology) {
  if (allowedQualifiers === null || allowedQualifiers.includes(predicate)) return;

  yield allowedQualifiers.length === 0
    ? `${quoted(label)} takes no qualifier, and has ${quoted(ontology.labelOf(predicate))}.`
    : `A qualifier of ${quoted(label)} must be ${anyOf(allowedQualifiers, ontology)}, not ${quoted(ontology.labelOf(predicate))}.`;
};
