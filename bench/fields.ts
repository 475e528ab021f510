import type { Split } from '../models/dataset/shared-data.js';
import type { LabelledTriple } from '../src/graph/labelled-graph.js';
import { groupBy, unique } from '../src/runtime/collections.js';
import { readFieldGraphs, type FieldQuestion } from './field-graphs.js';
import { ask, importTriples, share, verify, type Judged } from './operations.js';
import { areGold, isAllGold } from './scoring.js';
import { withServer, type ServerProcess } from './server.js';
import { auroc, calibrationError, formatInterval, interval, mean, type Risked } from './statistics.js';

export interface Result extends FieldQuestion {
  accepted: string[];
  /** The gold answers and the wrong nodes near them, as `verifyAnswers` judged them. */
  judged: (Judged & { isWrong: boolean })[];
}

/** Small untyped graphs in fields that training never saw. No topics are given. */
export function fields(split: Split): Promise<void> {
  return withServer(async (server) => {
    const results = await askFieldGraphs(server, split);
    const [answerable, unanswerable] = [true, false].map((side) =>
      results.filter(({ answers }) => answers.length > 0 === side),
    );
    const plain = answerable.filter(({ tag }) => tag !== 'qualifier');
    for (const [tag, group] of [['one, two and both', plain] as const, ...groupBy(answerable, ({ tag }) => tag)])
      console.log(`  exactly the right answers, ${tag}: ${share(group, isExact)}`);
    for (const [tag, group] of [['all', unanswerable] as const, ...groupBy(unanswerable, ({ tag }) => tag)])
      console.log(`  refused, ${tag}: ${share(group, isExact)}`);
    const accepted = results.map(({ answers, accepted }) =>
      areGold(answers, accepted).map((isGold) => 100 * Number(isGold)),
    );
    console.log(
      `  accepted answers that are right: ${formatInterval(interval(accepted, mean), 1)} of ${accepted.flat().length}`,
    );
    const risked = ({ judged }: Result): Risked[] =>
      judged.map(({ isWrong, hallucinationRisk }) => ({ isWrong, risk: hallucinationRisk ?? 1 }));
    console.log(
      `  AUROC against wrong nodes as near as the right one: ${formatInterval(interval(plain.map(risked), auroc), 4)}`,
    );
    console.log(`  calibration error: ${formatInterval(interval(results.map(risked), calibrationError))}`);
  });
}

export const isExact = ({ answers, accepted }: Result): boolean => isAllGold(answers, accepted);

export async function askFieldGraphs(server: ServerProcess, group: string): Promise<Result[]> {
  const results: Result[] = [];
  for (const { name: graph, triples, questions } of readFieldGraphs(group)) {
    await importTriples(server, graph, triples);
    for (const question of questions) {
      const { accepted, rounds, reason } = await ask(server, { graph, question: question.text });
      const answers = unique([...question.answers, ...nodesAsNear(triples, question)]);
      const verdicts = await verify(server, { graph, question: question.text, answers });
      const isGold = areGold(question.answers, answers);
      const judged = verdicts.map((verdict) => ({ ...verdict, isWrong: !isGold[answers.indexOf(verdict.answer)] }));
      results.push({ ...question, accepted: accepted.map(({ answer }) => answer), judged });
      if (process.env.VERBOSE && !isExact(results.at(-1)!)) {
        const first = rounds[0]?.verdicts.map((one) => `${one.answer} ${one.hallucinationRisk?.toFixed(2)}`).join('; ');
        console.log(
          `    ${question.tag}: ${question.text} (${question.answers}) -> ${first} ${reason?.replace(/^No fact in.*/, '') ?? ''}`,
        );
      }
    }
  }
  return results;
}

/** The nodes that lie as many triples away from a name in the question as a right answer does, or else one away. */
function nodesAsNear(triples: LabelledTriple[], { text, answers }: FieldQuestion): string[] {
  const facts = triples.map(({ subject, object, qualifiers }) => [
    subject,
    object,
    ...qualifiers!.map((one) => one.object),
  ]);
  const named = unique(facts.flat()).filter((name) => text.includes(name));
  return named
    .filter((name) => !named.some((other) => other !== name && other.includes(name)))
    .flatMap((topic) => {
      const rings = [[topic]];
      while (rings.length <= 3) {
        const next = facts.filter((nodes) => nodes.some((node) => rings.at(-1)!.includes(node))).flat();
        rings.push(unique(next).filter((node) => !rings.flat().includes(node)));
      }
      return answers.length > 0 ? rings.filter((ring) => ring.some((node) => answers.includes(node))).flat() : rings[1];
    });
}
