import type { Split } from '../../models/dataset/shared-data.js';
import type { Statement } from '../../src/graph/extraction.js';
import { withChat } from '../baselines/chat.js';
import { share } from '../operations.js';
import { articlePassages } from './articles.js';
import { labelsOf } from './labels.js';
import { extractLocally } from './local-extraction.js';
import { withTools } from './workshop.js';

/** How many of the default model's facts are true, before and after the product's checks. Qualifiers are left aside. */
export function support(split: Split, limit: number): Promise<void> {
  const labelOf = labelsOf('supported');
  const judged: { stage: 'letter' | 'sense' | 'kept'; isTrue?: boolean }[] = [];
  return withTools(({ readers }) =>
    withChat(async (reply) => {
      for (const passage of articlePassages(split, limit)) {
        const { facts, heldOut } = await extractLocally(passage, reply, readers.check);
        const isTrue = ({ subject, predicate, object }: Statement): boolean | undefined =>
          labelOf(`${passage.headings}: ${passage.text}`, [subject, predicate, object]);
        judged.push(
          ...facts.map((fact) => ({ stage: 'kept' as const, isTrue: isTrue(fact) })),
          ...heldOut
            .filter(({ reason }) => !reason.includes('qualifier'))
            .map(({ fact, reason }) => ({
              stage: reason.endsWith('does not say so') ? ('sense' as const) : ('letter' as const),
              isTrue: isTrue(fact),
            })),
        );
      }
      const labelled = judged.filter(({ isTrue }) => isTrue !== undefined);
      const rowOf = (stages: string[]): object => ({
        'true among those kept': share(
          labelled.filter(({ stage }) => stages.includes(stage)),
          ({ isTrue }) => isTrue!,
        ),
        'kept among the true': share(
          labelled.filter(({ isTrue }) => isTrue),
          ({ stage }) => stages.includes(stage),
        ),
      });
      console.table({
        'no check': rowOf(['letter', 'sense', 'kept']),
        'the letter alone': rowOf(['sense', 'kept']),
        product: rowOf(['kept']),
      });
      console.log(`  ${judged.length - labelled.length} facts have no label.`);
    }),
  );
}
