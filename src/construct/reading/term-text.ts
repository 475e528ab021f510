import type { Ontology, Predicate, Type } from '../../ontology/ontology.js';
import type { TermText } from '../../inference/reader-inputs.js';

/** All that an ontology says of a term, in words. */
export function textOf(term: Predicate | Type, ontology: Ontology): TermText {
  const { label, aliases, description } = term;
  if (!('domain' in term)) return { label, aliases, description };
  const domain = term.domain.map(ontology.labelOf);
  const values = term.literals.map((kind) => ({ time: 'date', number: 'number', text: 'text' })[kind]);
  return {
    label,
    aliases,
    description,
    domain,
    range: values.length > 0 && !term.takesThings ? values : term.range.map(ontology.labelOf),
  };
}
