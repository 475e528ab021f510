import {
  asTriples,
  comparable,
  goldOf,
  readRecords,
  type QuestionRow,
  type Split,
} from '../../models/dataset/shared-data.js';
import { uniqueBy } from '../../src/runtime/collections.js';
import { verify as verifyAnswers } from '../operations.js';
import type { ServerProcess } from '../server.js';
import type { Decided, Risked } from '../statistics.js';

export interface RecordedRow extends QuestionRow {
  id: string;
  qid: string;
  seed?: string;
  doubtful?: string[];
  triples: string[][];
}

/** The unit of the benchmarks of verdicts: a distinct answer of a row's first proposal that names a node. */
export interface Proposal {
  row: RecordedRow;
  answer: string;
  isWrong: boolean;
}

export type Judged = Proposal & Risked & Decided;

export function proposalsOf(row: RecordedRow): Proposal[] {
  const nodes = new Set(row.triples.flatMap(([subject, , object]) => [subject, object].map(comparable)));
  const gold = goldOf(row);
  return uniqueBy(row.proposals![0].answers, comparable)
    .filter((answer) => nodes.has(comparable(answer)))
    .map((answer) => ({ row, answer, isWrong: !gold.has(comparable(answer)) }));
}

/** The proposals of each row that has any. */
export const readProposals = (set: string, split: Split): Proposal[][] =>
  readRecords<RecordedRow>(`kbqa/${set}/${split}.jsonl.gz`)
    .map(proposalsOf)
    .filter((proposals) => proposals.length > 0);

/** The product's verdicts on the proposals of one row. One that it cannot judge counts as flagged with full risk. */
export async function verify(server: ServerProcess, proposals: Proposal[]): Promise<(Judged & { hasRisk: boolean })[]> {
  const [{ row }] = proposals;
  const answers = proposals.map(({ answer }) => answer);
  const input = { triples: asTriples(row.triples), question: row.question, topics: row.topics, answers };
  return (await verifyAnswers(server, input)).map(({ status, hallucinationRisk }, at) => ({
    ...proposals[at],
    isAccepted: status === 'SUPPORTED',
    risk: hallucinationRisk ?? 1,
    hasRisk: hallucinationRisk !== null,
  }));
}
