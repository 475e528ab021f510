import type { Split } from '../models/dataset/shared-data.js';
import { readFieldGraphs } from './field-graphs.js';
import { ask, importTriples, spread } from './operations.js';
import { areGold, isAllGold } from './scoring.js';
import { withServer } from './server.js';
import { formatInterval, interval, mean } from './statistics.js';

const QUESTIONS = 60;

function setF1(given: string[], gold: string[]): number {
  return (200 * areGold(gold, given).filter(Boolean).length) / (given.length + gold.length);
}

const MEASURES = {
  F1: setF1,
  'exact match': (given: string[], gold: string[]) => 100 * Number(isAllGold(gold, given)),
};

/** The chat model proposes. Its first round is the answer with no verifier, and the accepted answers are the final one. */
export function refinement(split: Split, limit: number): Promise<void> {
  const graphs = readFieldGraphs(split);
  const all = graphs.flatMap(({ name, questions }) =>
    questions.filter(({ answers }) => answers.length > 0).map((one) => ({ ...one, graph: name })),
  );
  return withServer(
    async (server) => {
      for (const { name, triples } of graphs) await importTriples(server, name, triples);
      const results: { gold: string[]; first: string[]; final: string[] }[] = [];
      for (const { graph, text, answers } of spread(all, Math.min(limit, QUESTIONS))) {
        const { rounds, accepted } = await ask(server, { graph, question: text, proposer: 'LLM' });
        const proposed = rounds.map(({ verdicts }) => verdicts.map(({ answer }) => answer));
        results.push({ gold: answers, first: proposed[0] ?? [], final: accepted.map(({ answer }) => answer) });
        if (process.env.VERBOSE)
          console.log(`    ${text} (${answers}) -> ${proposed.join(' / ')} => ${results.at(-1)!.final}`);
      }
      for (const [name, score] of Object.entries(MEASURES)) {
        const of = (value: (one: (typeof results)[0]) => number): string =>
          formatInterval(
            interval(
              results.map((one) => [value(one)]),
              mean,
            ),
            1,
          );
        const [first, final] = [of((one) => score(one.first, one.gold)), of((one) => score(one.final, one.gold))];
        console.log(
          `  ${name}: first ${first}, final ${final}, gain ${of((one) => score(one.final, one.gold) - score(one.first, one.gold))}`,
        );
      }
      console.log(`  ${results.length} questions. The paper gained 14.5 of F1 and 17.6 of exact match, on other data.`);
    },
    { VOUCHGRAPH_LLM: process.env.VOUCHGRAPH_LLM ?? '' },
  );
}
