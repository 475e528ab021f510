import { isEntity, openIri } from '../../graph/terms.js';
import type { Draft, KnownEntity } from '../draft.js';
import type { Judge } from '../judge.js';
import { mendByModel } from './by-model.js';
import { correctByReading, refutedSwaps, rewordByReading } from './by-reading.js';
import { mendByRule, typeByUse } from './by-rule.js';
import type { Mending } from './mending.js';
import { Problem } from './problem.js';
import { typeByReading } from './type-by-reading.js';

const stillOpen = (problems: Problem[]): Problem[] => problems.filter(({ isOpen }) => isOpen);

/** Mends the triples and then the qualifiers, by the cheapest means first. The chat model sees what is left, once. */
export async function mend(drafts: Draft[], mending: Mending, judge: Judge): Promise<void> {
  const { ontology } = mending;
  if (ontology.open) return;
  const triples = drafts.map((draft) => new Problem(ontology, draft));
  const qualifiers = drafts.flatMap((draft) => draft.qualifiers.map((one) => new Problem(ontology, draft, one)));

  const unswappable = await refutedSwaps(stillOpen(triples), mending);
  mendByRule(stillOpen(triples), mending, unswappable);
  const doubted = await correctByReading(triples, mending);
  for (const problems of [triples, qualifiers]) {
    if (problems === qualifiers) mendByRule(stillOpen(qualifiers), mending, unswappable);
    // A type would make a fact valid that its sentence does not say.
    const believed = stillOpen(problems).filter(({ draft }) => !doubted.has(draft));
    await typeByReading(believed, mending);
    typeByUse(stillOpen(believed), mending, unswappable);
    const reworded = await rewordByReading(stillOpen(problems), mending);
    await typeByReading(stillOpen(reworded), mending);
  }
  await mendByModel([...triples, ...qualifiers], mending, judge);
  for (const problems of [triples, qualifiers])
    for (const problem of stillOpen(problems)) withdrawGuess(problem, mending);
}

/** A guess that leaves a fact in violation was probably wrong, so the source's own word returns. */
function withdrawGuess(problem: Problem, { ontology, predicates, evidence, repairs, vetoes }: Mending): void {
  const { draft, qualifier, use } = problem;
  if (!predicates.isGuessed(use) || vetoes.isSettled(draft) || (!qualifier && draft.corrections.length > 0)) return;
  // A type that is merely missing says nothing against the guess, unless the sentence fits none of an ontology's thousands.
  const missing = repairs
    .typeGaps(problem)
    .filter(({ entity, allowed }) =>
      ontology.looseAliases || draft.fact.quotesRow
        ? draft.fact.quotesRow && entity.types.length === 0
        : allowed.some((type) => !evidence.contradicts(entity, type)),
    );
  if (missing.length === problem.violations().length) return;
  if (qualifier) return void (qualifier.predicate = openIri(qualifier.raw.predicate));
  const { subject, object, isTurned, fact } = draft;
  if (isTurned && !isEntity(object)) return;
  const ends = isTurned ? { subject: object as KnownEntity, object: subject } : {};
  Object.assign(draft, ends, { predicate: openIri(fact.predicate), isTurned: false, wording: undefined });
}
