import { readQuestions, type Split } from '../models/dataset/shared-data.js';
import { importSet, share, spread, verify } from './operations.js';
import { withServer } from './server.js';
import { median } from './statistics.js';

const ANSWERS_TRIED = 50;

/** A gold answer was retrieved if its verdict has a path. Wikidata has hubs of over 15,000 edges. */
export function retrieval(split: Split, limit: number): Promise<void> {
  return withServer(async (server) => {
    for (const [graph, sets] of Object.entries({
      metaqa: ['metaqa'],
      'simplequestions-wikidata': ['simplequestions-wikidata', 'mintaka-wikidata'],
    })) {
      await importSet(server, graph);
      for (const set of sets) {
        const results: { found: number; gold: number; time: number }[] = [];
        for (const { question, topics, answers } of spread(readQuestions(set, split), Math.min(limit, 1000))) {
          const began = performance.now();
          const verdicts = await verify(server, { graph, question, topics, answers: answers.slice(0, ANSWERS_TRIED) });
          const found = verdicts.filter(({ paths }) => paths.length > 0).length;
          results.push({ found, gold: verdicts.length, time: performance.now() - began });
        }
        // The first call also loads the graph.
        const times = results.slice(1).map(({ time }) => time);
        console.log(`  ${set}: every gold answer retrieved ${share(results, ({ found, gold }) => found === gold)}`);
        console.log(`    median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`);
      }
    }
  });
}
