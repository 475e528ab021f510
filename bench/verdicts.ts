import {
  asTriples,
  comparable,
  goldOf,
  readQuestions,
  RECORDED_SETS,
  type QuestionRow,
  type Split,
} from '../models/dataset/shared-data.js';
import { uniqueBy } from '../src/runtime/collections.js';
import { withServer, type ServerProcess } from './server.js';

interface Judged {
  isWrong: boolean;
  isAccepted: boolean;
  risk: number;
}

/** The unit is each distinct answer of a row's first proposal that names a node. "Wrong" is the positive class. */
export function verdicts(split: Split): Promise<void> {
  return withServer(async (server) => {
    const table: Record<string, Record<string, number>> = {};
    for (const set of RECORDED_SETS) {
      const judged: Judged[] = [];
      for (const row of readQuestions(set, split)) judged.push(...(await judge(server, row)));
      table[set] = {
        answers: judged.length,
        'wrong %': (100 * judged.filter(({ isWrong }) => isWrong).length) / judged.length,
        AUROC: auroc(judged),
        F1: f1(judged),
        'F1 of flagging all': f1(judged.map((one) => ({ ...one, isAccepted: false }))),
      };
    }
    const sets = Object.values(table);
    table.mean = Object.fromEntries(
      Object.keys(sets[0]).map((column) => [column, sets.reduce((sum, set) => sum + set[column], 0) / sets.length]),
    );
    for (const row of Object.values(table))
      for (const column in row) row[column] = Number(row[column].toFixed(column === 'AUROC' ? 3 : 1));
    console.table(table);
  });
}

async function judge({ client }: ServerProcess, row: QuestionRow): Promise<Judged[]> {
  const nodes = new Set(row.triples!.flatMap(([subject, , object]) => [subject, object].map(comparable)));
  const answers = uniqueBy(row.proposals![0].answers, comparable).filter((answer) => nodes.has(comparable(answer)));
  if (answers.length === 0) return [];
  const { verifyAnswers } = await client.request<{
    verifyAnswers: { verdicts: { status: string; hallucinationRisk: number | null }[] };
  }>('query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { verdicts { status hallucinationRisk } } }', {
    input: { triples: asTriples(row.triples!), question: row.question, topics: row.topics, answers },
  });
  // An answer that could not be judged is not accepted, so it counts as flagged with full risk.
  return verifyAnswers.verdicts.map(({ status, hallucinationRisk }, at) => ({
    isWrong: !goldOf(row).has(comparable(answers[at])),
    isAccepted: status === 'SUPPORTED',
    risk: hallucinationRisk ?? 1,
  }));
}

/** The chance that a wrong answer has a higher risk than a right one. */
function auroc(judged: Judged[]): number {
  const [wrong, right] = [true, false].map((side) =>
    judged.filter(({ isWrong }) => isWrong === side).map(({ risk }) => risk),
  );
  const wins = wrong.reduce(
    (sum, risk) => sum + right.reduce((won, other) => won + (Math.sign(risk - other) + 1) / 2, 0),
    0,
  );
  return wins / (wrong.length * right.length);
}

function f1(judged: Judged[]): number {
  const flagged = judged.filter(({ isAccepted }) => !isAccepted);
  return (
    (200 * flagged.filter(({ isWrong }) => isWrong).length) /
    (flagged.length + judged.filter(({ isWrong }) => isWrong).length)
  );
}
