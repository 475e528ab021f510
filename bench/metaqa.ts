import { comparable, goldOf, readQuestions, readText, type Split } from '../models/dataset/shared-data.js';
import { groupBy } from '../src/runtime/collections.js';
import { ask, percent, timedBuild } from './operations.js';
import { withServer } from './server.js';

/** Imports the MetaQA graph, and asks its questions with no topics given and no chat model. A refusal is a miss. */
export function metaqa(split: Split, limit: number): Promise<void> {
  const sources = [{ name: 'metaqa.tsv', text: `subject\tpredicate\tobject\n${readText('kbqa/metaqa/graph.tsv.gz')}` }];
  const all = readQuestions('metaqa', split);
  const rows = all.filter((_, at) => at % Math.ceil(all.length / Math.min(limit, all.length)) === 0);
  return withServer(async (server) => {
    await timedBuild(server, { name: 'metaqa', ontology: 'NONE' }, sources);
    const results: { hops?: number; hit: boolean; refused: boolean; time: number }[] = [];
    for (const row of rows) {
      const asked = performance.now();
      const [best] = (await ask(server, { graph: 'metaqa', question: row.question })).accepted;
      results.push({
        hops: row.hops,
        hit: goldOf(row).has(comparable(best?.answer ?? '')),
        refused: !best,
        time: performance.now() - asked,
      });
      if (process.env.VERBOSE && !results.at(-1)!.hit)
        console.log(`    ${row.question} [${row.topics.join()}] -> ${best?.answer}`);
    }
    for (const [name, group] of [['all', results], ...groupBy(results, ({ hops }) => `${hops} hops`)] as const) {
      const median = group.map(({ time }) => time).sort((a, b) => a - b)[group.length >> 1];
      const count = (key: 'hit' | 'refused'): string =>
        percent(group.filter((result) => result[key]).length, group.length);
      console.log(`  ${name}: Hits@1 ${count('hit')}, refused ${count('refused')}, median ${median.toFixed(0)} ms`);
    }
    console.log(`  peak memory: ${server.megabytes('VmHWM')} MB`);
  });
}
