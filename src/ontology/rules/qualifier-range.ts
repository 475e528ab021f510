import { quoted } from '../../runtime/user-error.js';
import { anyOf, fitsRange, whatItIs, type QualifierRule } from './rule.js';

/** The qualifier's value must fit the range of the qualifier's own predicate. */
export const qualifierRangeRule: QualifierRule = function* ({ predicate: iri, object }, _on, ontology) {
  const predicate = ontology.predicate(iri);
  if (fitsRange(predicate, object, ontology)) return;

  yield `The value of ${quoted(predicate.label)} must be ${anyOf(predicate.range, ontology)}, but ${whatItIs(object, ontology)}.`;
};
