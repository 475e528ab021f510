import { askFieldGraphs } from './fields.js';
import { percent } from './operations.js';
import { withServer } from './server.js';

/** Graphs and questions that are not in English. A verdict may be right or UNVERIFIABLE, and nothing else. */
export function languages(): Promise<void> {
  return withServer(async (server) => {
    const results = await askFieldGraphs(server, 'languages');
    const verdicts = results.flatMap(({ judged }) => judged);
    const count = (status: string, isWrong?: boolean): string =>
      percent(
        verdicts.filter((one) => one.status === status && one.isWrong === (isWrong ?? one.isWrong)).length,
        verdicts.length,
      );
    console.log(
      `  questions answered: ${percent(results.filter(({ accepted }) => accepted.length > 0).length, results.length)}`,
    );
    console.log(`  verdicts that are UNVERIFIABLE: ${count('UNVERIFIABLE')}`);
    console.log(
      `  wrong answers supported: ${count('SUPPORTED', true)}; right answers flagged: ${count('FLAGGED', false)}`,
    );
  });
}
