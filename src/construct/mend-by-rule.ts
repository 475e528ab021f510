import { foldedWords } from '../graph/words.js';
import type { Ontology } from '../ontology/ontology.js';
import { groupBy, unique, uniqueBy } from '../runtime/collections.js';
import type { PredicateAlignment } from './align-predicates.js';
import type { TypeAlignment } from './align-types.js';
import type { CorrectionLog } from './corrections.js';
import type { KnownEntity, SourcedFact } from './draft.js';
import type { Problem } from './problem.js';
import type { Repair, Repairs, TypeGap } from './repairs.js';
import type { Vocabulary } from './vocabulary.js';

export interface Mending {
  ontology: Ontology;
  vocabulary: Vocabulary;
  types: Map<string, TypeAlignment>;
  predicates: PredicateAlignment;
  repairs: Repairs;
  log: CorrectionLog;
}

/** Gives the repairs that the rule is sure of. The first is made, and the others are recorded as candidates. */
type MendRule = (problem: Problem) => (Repair | undefined)[];

/** Makes the repairs that need no judgement, the least invasive first. All other violations stay. */
export function mendByRule(problems: Problem[], mending: Mending): void {
  const rules: [actor: string, rule: () => MendRule][] = [
    ['type-from-label', () => typeFromLabel(mending)],
    ['other-reading', () => otherReading(mending)],
    ['reversed', () => reversed(mending)],
    ['type-from-use', () => typeFromUse(problems, mending)],
    ['reversed', () => reversed(mending)],
  ];
  let open = problems;
  for (const [actor, prepare] of rules) {
    const rule = prepare();
    open = open.filter((problem) => {
      // A triple may lack a type at both ends.
      while (problem.isOpen) {
        const offered = rule(problem).filter((repair) => repair !== undefined);
        if (offered.length === 0) return true;
        mending.log.repair(problem, offered[0], offered, { decidedBy: 'RULE', actor });
      }
      return false;
    });
  }
}

/** The type that a source gave the entity also names a type that the predicate allows. */
const typeFromLabel =
  ({ ontology, types, repairs }: Mending): MendRule =>
  (problem) =>
    repairs.typeGaps(problem).flatMap((gap) => {
      const labels = gap.entity.mentions.map(([, label]) => label).filter(Boolean);
      const named = unique(labels.flatMap((label) => types.get(label)!.named));
      return named
        .filter((type) => gap.allowed.length > 0 && ontology.admits(gap.allowed, [type]))
        .map((type) => repairs.addType(gap, type));
    });

/** The source's label is also a name of another predicate, and that one fits. */
const otherReading =
  ({ predicates, repairs }: Mending): MendRule =>
  ({ draft, qualifier }) =>
    qualifier
      ? predicates
          .readings('qualifiers', qualifier.raw)
          .map((reading) => repairs.replaceQualifier(draft, qualifier, reading))
      : predicates
          .readings('predicates', draft.fact)
          .filter(({ predicate }) => predicate.iri !== draft.predicate)
          .map((reading) => repairs.replacePredicate(draft, reading));

/** Both ends fit the other way round. With an end unconstrained, anything would fit there, which proves nothing. */
const reversed =
  ({ ontology, repairs }: Mending): MendRule =>
  ({ draft, qualifier }) => {
    const { domain, range } = ontology.predicate(draft.predicate);
    return qualifier || domain.length === 0 || range.length === 0 || readsAsStated(draft.fact)
      ? []
      : [repairs.swap(draft)];
  };

/** The sentence itself has subject, predicate and object in this order, so the fault is not the direction. */
function readsAsStated({ subject, predicate, object, quote, quotesRow }: SourcedFact): boolean {
  const [sentence, ...parts] = [quote.text, subject, predicate, object].map(
    (text) => ` ${foldedWords(text).join(' ')} `,
  );
  const [atSubject, atPredicate, atObject] = parts.map((part) => sentence.indexOf(part));
  const isTurned = /^ (?:of|by) /.test(sentence.slice(atPredicate + parts[1].length - 1));
  return !quotesRow && atSubject >= 0 && atSubject < atPredicate && atPredicate < atObject && !isTurned;
}

/**
 * No source gave the entity a type, and its facts leave one choice. One fact is not enough on its own, or a
 * reversed triple would justify itself: another fact must agree, or the fact's other end must fit by its own type.
 */
function typeFromUse(problems: Problem[], { ontology, repairs }: Mending): MendRule {
  const gaps = problems.flatMap((problem) => repairs.typeGaps(problem).map((gap) => ({ ...gap, problem })));
  const untyped = groupBy(
    gaps.filter(({ entity, allowed }) => entity.types.length === 0 && allowed.length > 0),
    ({ entity }) => entity,
  );
  const isAnchored = ({ problem, action }: TypeGap & { problem: Problem }): boolean => {
    const otherSide = ontology.predicate(problem.draft.predicate)[action === 'ADD_SUBJECT_TYPE' ? 'range' : 'domain'];
    return !problem.qualifier && otherSide.length > 0 && problem.violations().length === 1;
  };

  const implied = new Map<KnownEntity, string>();
  for (const [entity, all] of untyped) {
    const uses = uniqueBy(all, ({ action, problem: { draft } }) =>
      [action, draft.subject.iri, draft.predicate, draft.object.label].join('\n'),
    );
    const constraints = uniqueBy(uses, ({ allowed }) => String(allowed)).map(({ allowed }) => allowed);
    const fitting = unique(constraints.flat()).filter((type) =>
      constraints.every((allowed) => ontology.admits(allowed, [type])),
    );
    const widest = fitting.filter(
      (type) => !fitting.some((other) => other !== type && ontology.lineage(type).has(other)),
    );
    if (widest.length === 1 && (uses.length > 1 || isAnchored(uses[0]))) implied.set(entity, widest[0]);
  }
  return (problem) =>
    repairs
      .typeGaps(problem)
      .map((gap) =>
        gap.entity.types.length === 0 && implied.has(gap.entity)
          ? repairs.addType(gap, implied.get(gap.entity)!)
          : undefined,
      );
}
