import { quoted } from '../../runtime/user-error.js';
import { anyOf, whatItIs, type TripleRule } from './rule.js';

/** Some type of the subject must be in the predicate's domain, or descend from one that is. */
export const domainRule: TripleRule = function* ({ subject, predicate }, ontology) {
  const { label, domain } = ontology.predicate(predicate);
  if (ontology.admits(domain, subject.types)) return;

  yield `The subject of ${quoted(label)} must be ${anyOf(domain, ontology)}, but ${whatItIs(subject, ontology)}.`;
};
