import type { Violation } from '../graph/correction.js';
import { quoted } from '../runtime/user-error.js';
import type { Ontology } from './ontology.js';
import { allowedQualifierRule } from './rules/allowed-qualifier.js';
import { domainRule } from './rules/domain.js';
import { qualifierRangeRule } from './rules/qualifier-range.js';
import { rangeRule } from './rules/range.js';
import type { CheckedQualifier, CheckedTriple } from './rules/rule.js';

const TRIPLE_RULES = [domainRule, rangeRule];
const QUALIFIER_RULES = [allowedQualifierRule, qualifierRangeRule];

export function checkTriple(triple: CheckedTriple, ontology: Ontology): Violation[] {
  if (ontology.open) return [];
  return unknown([triple.predicate], ontology) ?? TRIPLE_RULES.flatMap((rule) => [...rule(triple, ontology)]);
}

/** A qualifier on an unknown predicate is not valid, since nothing says that it is allowed there. */
export function checkQualifier(qualifier: CheckedQualifier, on: string, ontology: Ontology): Violation[] {
  if (ontology.open) return [];
  return (
    unknown([qualifier.predicate, on], ontology) ??
    QUALIFIER_RULES.flatMap((rule) => [...rule(qualifier, ontology.predicate(on), ontology)])
  );
}

function unknown(predicates: string[], ontology: Ontology): Violation[] | undefined {
  const missing = predicates.find((iri) => !ontology.predicates.has(iri));
  if (missing === undefined) return undefined;
  return [
    { rule: 'UNKNOWN_PREDICATE', message: `The ontology has no predicate for ${quoted(ontology.labelOf(missing))}.` },
  ];
}
