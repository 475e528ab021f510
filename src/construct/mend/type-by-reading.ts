import { READERS } from '../../inference/readers.js';
import type { Mending } from './mending.js';
import type { Problem } from './problem.js';

/** Adds the types that a fact needs, where the sentences show them. An end that nothing is known of is left to its use. */
export async function typeByReading(problems: Problem[], { evidence, repairs, log }: Mending): Promise<void> {
  await evidence.gather(problems.flatMap((problem) => repairs.typeGaps(problem).map(({ entity }) => entity)));
  for (const problem of problems) {
    const gaps = repairs.typeGaps(problem);
    const known = gaps.filter(
      ({ entity, allowed }) =>
        allowed.length !== 1 || !evidence.isUntyped(entity) || evidence.likely(entity).length > 0,
    );
    const offers = known.map((gap) => evidence.closing(gap).map((type) => repairs.addType(gap, type)));
    if (gaps.length !== problem.violations().length || offers.some((some) => some.length === 0)) continue;
    for (const offered of offers)
      log.repair(problem, offered[0], offered, { decidedBy: 'MODEL', actor: READERS.aligner });
  }
}
