import { readQuestions, type Split } from '../models/dataset/shared-data.js';
import { groupBy, maxBy } from '../src/runtime/collections.js';
import { ask, graphFile, share, spread, timedBuild, type Judged } from './operations.js';
import { areGold } from './scoring.js';
import { withServer } from './server.js';
import { median } from './statistics.js';

/** Measured elsewhere, with the topics given. */
const BASELINES: Record<string, string> = {
  metaqa: 'best published 97.2 / 100 / 98.9; a path scorer that never saw the schema 38.5',
  pathquestion: 'a path scorer that never saw the schema 33.5',
};

/**
 * Imports a set's graph, and asks its questions with no topics given and no chat model. "Accepted" counts a refusal
 * as a miss. "Proposed" takes the safest answer of the first round whatever its verdict, as a plain ranker would.
 */
export function hits(set: string, split: Split, limit: number): Promise<void> {
  const sources = [graphFile(`kbqa/${set}/graph.tsv.gz`)];
  return withServer(async (server) => {
    await timedBuild(server, { name: set, ontology: 'NONE' }, sources);
    const results: { hops?: number; accepted: boolean; proposed: boolean; refused: boolean; time: number }[] = [];
    for (const row of spread(readQuestions(set, split), limit)) {
      const asked = performance.now();
      const { accepted, rounds, reason } = await ask(server, { graph: set, question: row.question });
      const time = performance.now() - asked;
      const gold = [...row.answers, ...(row.aliases ?? [])];
      const isGold = (verdict?: Judged): boolean => !!verdict && areGold(gold, [verdict.answer])[0];
      const proposed = maxBy(rounds[0]?.verdicts ?? [], ({ hallucinationRisk }) => -(hallucinationRisk ?? 1));
      results.push({
        hops: row.hops,
        accepted: isGold(accepted[0]),
        proposed: isGold(proposed),
        refused: !accepted[0],
        time,
      });
      if (process.env.VERBOSE && !isGold(accepted[0]))
        console.log(
          `    ${row.question} [${row.topics}] (${row.answers.slice(0, 2)}) -> ${proposed?.answer} ${proposed?.hallucinationRisk?.toFixed(2)} ${reason ?? ''}`,
        );
    }
    for (const [name, group] of [['all', results], ...groupBy(results, ({ hops }) => `${hops} hops`)] as const) {
      const usual = median(group.map(({ time }) => time));
      const of = (key: 'accepted' | 'proposed' | 'refused'): string =>
        `${key} ${share(group, (result) => result[key])}`;
      console.log(
        `  ${name}: Hits@1 ${of('accepted')}, ${of('proposed')}; ${of('refused')}; median ${usual.toFixed(0)} ms`,
      );
    }
    console.log(`  baselines: ${BASELINES[set]}\n  peak memory: ${server.megabytes('VmHWM')} MB`);
  });
}
