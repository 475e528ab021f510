import { readRecords, type Split } from '../models/dataset/shared-data.js';
import { readPassages } from './baselines/passage-reader.js';
import { recordedSources } from './construction/scale.js';
import { ask, build } from './operations.js';
import { withServer } from './server.js';
import { exactMatch, formatInterval, interval, mean, tokenF1 } from './statistics.js';

interface Question {
  split: string;
  question: string;
  answer: string;
  answerAliases: string[];
}

interface Paragraph {
  id: string;
  title: string;
  text: string;
}

/**
 * Answers over the graph of GPT-3.5's recorded triples, beside the local model reading the same paragraphs. Triples were
 * recorded only for MuSiQue's `train` questions, so those are the test whatever the split.
 */
export async function musique(_split: Split, limit: number): Promise<void> {
  const rows = readRecords<Question>('build/multihop/musique.jsonl.gz')
    .filter(({ split }) => split === 'train')
    .slice(0, limit);
  const paragraphs = readRecords<Paragraph>('build/recorded/musique-gpt35.jsonl.gz');
  const questions = rows.map(({ question }) => question);
  const read = (await readPassages(questions, paragraphs)).map((answer) => [answer]);
  const table: Record<string, object> = { 'local LLM, 5 nearest passages': scores(rows, read) };

  const llm = process.env.VOUCHGRAPH_LLM || 'none';
  await withServer(
    async (server) => {
      await build(server, { name: 'musique', ontology: 'NONE' }, recordedSources(1));
      for (const proposer of llm === 'none' ? ['NETWORK'] : ['NETWORK', 'LLM']) {
        const given: string[][] = [];
        for (const question of questions) {
          const { accepted } = await ask(server, { graph: 'musique', question, proposer });
          given.push(accepted.map(({ answer }) => answer));
        }
        table[`product, proposer ${proposer}`] = scores(rows, given);
      }
    },
    { VOUCHGRAPH_LLM: llm },
  );
  console.log(`  ${rows.length} questions. F1 and exact match score the first answer, and a refusal scores 0.`);
  console.table(table);
}

/** `given` holds each question's accepted answers, the safest first. An answer is right if it matches exactly. */
function scores(rows: Question[], given: string[][]): object {
  const measured = (score: typeof tokenF1, pick: (answers: string[]) => string[]): string => {
    const groups = rows.map((row, at) => pick(given[at]).map((one) => score(one, [row.answer, ...row.answerAliases])));
    return formatInterval(interval(groups, mean), 1);
  };
  const first = ([answer = '']: string[]): string[] => [answer];
  return {
    F1: measured(tokenF1, first),
    'exact match': measured(exactMatch, first),
    answered: given.filter((answers) => answers.length > 0).length,
    accepted: given.flat().length,
    'accepted and right %': measured(exactMatch, (answers) => answers),
  };
}
