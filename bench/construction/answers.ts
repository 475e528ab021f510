import { readRecords } from '../../models/dataset/shared-data.js';
import { ask, build, wikidataOntology } from '../operations.js';
import { withServer } from '../server.js';
import { formatInterval, interval, mean, tokenF1 } from '../statistics.js';
import { recordedSources } from './scale.js';

interface Question {
  split: string;
  question: string;
  answer: string;
  answerAliases?: string[];
  steps: { question: string; answer: string }[];
}

/** Whether mending costs answers: MuSiQue's questions, and their single steps, over GPT-3.5's triples as recorded and as mended. */
export function answers(): Promise<void> {
  const rows = readRecords<Question>('build/multihop/musique.jsonl.gz').filter(({ split }) => split === 'train');
  const steps = rows.flatMap(({ steps }) =>
    steps
      .filter(({ question }) => !question.includes('>>'))
      .map(({ question, answer }) => ({
        question: question.replace(/#(\d)/g, (_, at) => steps[at - 1].answer),
        answer,
      })),
  );
  const graphs = {
    'as recorded': { ontology: 'NONE' },
    GENERAL: { ontology: 'GENERAL' },
    Wikidata: wikidataOntology(),
  };
  return withServer(async (server) => {
    const table: Record<string, object> = {};
    for (const [title, ontology] of Object.entries(graphs)) {
      const graph = title.replace(' ', '-');
      await build(server, { name: graph, ...ontology }, recordedSources(1));
      const scoreOf = async (questions: Omit<Question, 'split' | 'steps'>[]): Promise<string> => {
        const scores: number[][] = [];
        for (const { question, answer, answerAliases = [] } of questions) {
          const { accepted } = await ask(server, { graph, question, proposer: 'NETWORK' });
          scores.push([tokenF1(accepted[0]?.answer ?? '', [answer, ...answerAliases])]);
        }
        return `${formatInterval(interval(scores, mean), 1)} of ${scores.length}`;
      };
      table[title] = { 'F1, questions': await scoreOf(rows), 'F1, their steps': await scoreOf(steps) };
    }
    console.table(table);
  });
}
