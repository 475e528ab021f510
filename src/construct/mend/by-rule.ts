import { foldedWords } from '../../graph/words.js';
import { groupBy, unique, uniqueBy } from '../../runtime/collections.js';
import type { KnownEntity, SourcedFact } from '../draft.js';
import type { Mending } from './mending.js';
import type { Problem } from './problem.js';
import type { Repair, TypeGap } from './repairs.js';

/** Gives the repairs that the rule is sure of. The first is made, and the others are recorded as candidates. */
type MendRule = (problem: Problem) => (Repair | undefined)[];

/** Makes the repairs that need no judgement, the least invasive first. All other violations stay. */
export function mendByRule(problems: Problem[], mending: Mending, unswappable: Set<Problem>): void {
  applyRule('type-from-label', typeFromLabel(mending), problems, mending);
  applyRule('other-reading', otherReading(mending), problems, mending);
  applyRule('reversed', reversed(mending, unswappable), problems, mending);
}

/** Types what no source typed by how it is used, which may show that another of its facts is reversed. */
export function typeByUse(problems: Problem[], mending: Mending, unswappable: Set<Problem>): void {
  applyRule('type-from-use', typeFromUse(problems, mending), problems, mending);
  applyRule('reversed', reversed(mending, unswappable), problems, mending);
}

function applyRule(actor: string, rule: MendRule, problems: Problem[], { log }: Mending): void {
  for (const problem of problems) {
    // A triple may lack a type at both ends.
    while (problem.isOpen) {
      const offered = rule(problem).filter((repair) => repair !== undefined);
      if (!offered.some((repair) => log.repair(problem, repair, offered, { decidedBy: 'RULE', actor }))) break;
    }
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
  ({ draft, qualifier, use }) =>
    predicates
      .readings(use)
      .filter(({ predicate }) => predicate.iri !== (qualifier ?? draft).predicate)
      .map((reading) =>
        qualifier ? repairs.replaceQualifier(draft, qualifier, reading) : repairs.replacePredicate(draft, reading),
      );

/** Both ends fit the other way round. With an end unconstrained, anything would fit there, which proves nothing. */
const reversed =
  ({ ontology, predicates, repairs }: Mending, unswappable: Set<Problem>): MendRule =>
  (problem) => {
    const { draft, qualifier, use } = problem;
    const { domain, range } = ontology.predicate(draft.predicate);
    return qualifier ||
      unswappable.has(problem) ||
      predicates.isGuessed(use) ||
      domain.length === 0 ||
      range.length === 0 ||
      readsAsStated(draft.fact)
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
 * No source gave the entity a type of the ontology, and its facts leave one choice. One fact is not enough on its own, or a
 * reversed triple would justify itself: another fact must agree, or the fact's other end must fit by its own type.
 */
function typeFromUse(problems: Problem[], { ontology, evidence, repairs }: Mending): MendRule {
  const gaps = problems.flatMap((problem) => repairs.typeGaps(problem).map((gap) => ({ ...gap, problem })));
  const untyped = groupBy(
    gaps.filter(({ entity, allowed }) => evidence.isUntyped(entity) && allowed.length > 0),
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
    const isShownOther = evidence.likely(entity).length > 0 && !ontology.admits(widest, evidence.likely(entity));
    if (
      widest.length === 1 &&
      !isShownOther &&
      !evidence.contradicts(entity, widest[0]) &&
      (uses.length > 1 || isAnchored(uses[0]))
    )
      implied.set(entity, widest[0]);
  }
  return (problem) =>
    repairs
      .typeGaps(problem)
      .map((gap) =>
        evidence.isUntyped(gap.entity) && implied.has(gap.entity)
          ? repairs.addType(gap, implied.get(gap.entity)!)
          : undefined,
      );
}
