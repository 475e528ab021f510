import type { Violation } from '../graph/correction.js';
import { quoted } from '../runtime/user-error.js';
import type { Ontology } from './ontology.js';
import { allowedQualifierRule } from './rules/allowed-qualifier.js';
import { domainRule } from './rules/domain.js';
import { qualifierRangeRule } from './rules/qualifier-range.js';
import { rangeRule } from './rules/range.js';
import type { CheckedQualifier, CheckedTriple } from './rules/rule.js';

const TRIPLE_RULES = Object.entries({ DOMAIN: domainRule, RANGE: rangeRule });
const QUALIFIER_RULES = Object.entries({
  ALLOWED_QUALIFIER: allowedQualifierRule,
  QUALIFIER_RANGE: qualifierRangeRule,
});

export const RULE_NAMES = [...[...TRIPLE_RULES, ...QUALIFIER_RULES].map(([name]) => name), 'UNKNOWN_PREDICATE'];

const broken = <Rule>(rules: [string, Rule][], check: (rule: Rule) => Iterable<string>): Violation[] =>
  rules.flatMap(([name, rule]) => Array.from(check(rule), (message) => ({ rule: name, message })));

export function checkTriple(triple: CheckedTriple, ontology: Ontology): Violation[] {
  if (ontology.open) return [];
  return unknown([triple.predicate], ontology) ?? broken(TRIPLE_RULES, (rule) => rule(triple, ontology));
}

/** A qualifier on an unknown predicate is not valid, since nothing says that it is allowed there. */
export function checkQualifier(qualifier: CheckedQualifier, on: string, ontology: Ontology): Violation[] {
  if (ontology.open) return [];
  return (
    unknown([qualifier.predicate, on], ontology) ??
    broken(QUALIFIER_RULES, (rule) => rule(qualifier, ontology.predicate(on), ontology))
  );
}

function unknown(predicates: string[], ontology: Ontology): Violation[] | undefined {
  const missing = predicates.find((iri) => !ontology.predicates.has(iri));
  if (missing === undefined) return undefined;
  return [
    { rule: 'UNKNOWN_PREDICATE', message: `The ontology has no predicate for ${quoted(ontology.labelOf(missing))}.` },
  ];
}
