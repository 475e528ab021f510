import { quoted } from '../../runtime/user-error.js';
import { anyOf, fitsRange, whatItIs, type TripleRule } from './rule.js';

/** The object must have a type in the predicate's range, or be a literal of a kind that the range admits. */
export const rangeRule: TripleRule = function* ({ predicate: iri, object }, ontology) {
  const predicate = ontology.predicate(iri);
  if (fitsRange(predicate, object, ontology)) return;

  yield {
    rule: 'RANGE',
    message: `The object of ${quoted(predicate.label)} must be ${anyOf(predicate.range, ontology)}, but ${whatItIs(object, ontology)}.`,
  };
};
