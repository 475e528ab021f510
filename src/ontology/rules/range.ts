import { quoted } from '../../runtime/user-error.js';
import { anyOf, fitsRange, whatItIs, type TripleRule } from './rule.js';

/** The object must fit the predicate's range, and each narrower one that holds for the subject's types. */
export const rangeRule: TripleRule = function* ({ subject, predicate, object }, ontology) {
  const broken = ontology.rangesOf(predicate, subject.types).find((range) => !fitsRange(range, object, ontology));
  if (!broken) return;

  const scope = broken.subject ? ` for ${quoted(ontology.labelOf(broken.subject))}` : '';
  yield `The object of ${quoted(ontology.labelOf(predicate))}${scope} must be ${anyOf(broken.range, ontology)}, but ${whatItIs(object, ontology)}.`;
};
