import { readdirSync, readFileSync } from 'node:fs';
import type { Split } from '../models/dataset/shared-data.js';
import { ask, build, percent } from './operations.js';
import { withServer } from './server.js';

/**
 * Small graphs in fields that training never saw, with no types. A line of a file is `subject | predicate | object`,
 * or `? question | answer; answer`. A question with no answers must be refused.
 */
export function fields(split: Split): Promise<void> {
  const folder = new URL(`fields/${split}/`, import.meta.url);
  return withServer(async (server) => {
    const results: { gold: string[]; given: string[] }[] = [];
    for (const name of readdirSync(folder)) {
      const lines = readFileSync(new URL(name, folder), 'utf8')
        .split('\n')
        .filter((line) => line && !line.startsWith('#'));
      const triples = lines.filter((line) => !line.startsWith('?')).map((line) => line.replaceAll(' | ', '\t'));
      await build(server, { name, ontology: 'NONE' }, [
        { name: 'facts.tsv', text: ['subject\tpredicate\tobject', ...triples].join('\n') },
      ]);
      for (const [question, answers] of lines
        .filter((line) => line.startsWith('?'))
        .map((line) => line.slice(2).split(' | '))) {
        const { accepted } = await ask(server, { graph: name, question });
        const result = { gold: answers?.split('; ').sort() ?? [], given: accepted.map(({ answer }) => answer).sort() };
        results.push(result);
        if (process.env.VERBOSE && !isExact(result)) {
          console.log(
            `    ${question} (${answers}) -> ${accepted.map((one) => `${one.answer} ${one.hallucinationRisk.toFixed(2)}`).join('; ')}`,
          );
        }
      }
    }
    const [answerable, unanswerable] = [true, false].map((side) =>
      results.filter(({ gold }) => gold.length > 0 === side),
    );
    const accepted = results.flatMap(({ gold, given }) => given.map((answer) => gold.includes(answer)));
    console.log(
      `  answered with exactly the right answers: ${percent(answerable.filter(isExact).length, answerable.length)}`,
    );
    console.log(
      `  refused when the graph has no answer: ${percent(unanswerable.filter(isExact).length, unanswerable.length)}`,
    );
    console.log(`  accepted answers that are right: ${percent(accepted.filter(Boolean).length, accepted.length)}`);
  });
}

const isExact = ({ gold, given }: { gold: string[]; given: string[] }): boolean => String(gold) === String(given);
