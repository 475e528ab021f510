import { readRecords } from '../models/dataset/shared-data.js';
import { ask, timedBuild, wikidataOntology } from './operations.js';
import { withServer } from './server.js';

interface Row {
  split: string;
  question: string;
  answer: string;
  steps: { question: string; answer: string; paragraph: number }[];
  paragraphs: { title: string; text: string }[];
}

/** The supporting paragraphs of MuSiQue's first five two-hop dev questions, read by the default local model. */
export function prose(): Promise<void> {
  const rows = readRecords<Row>('build/multihop/musique.jsonl.gz')
    .filter(({ split, steps }) => split === 'dev' && steps.length === 2)
    .slice(0, 5);
  const paragraphs = rows.flatMap(({ steps, paragraphs }) => steps.map(({ paragraph }) => paragraphs[paragraph]));
  const sources = paragraphs.map(({ title, text }, at) => ({ name: `${at}.md`, text: `# ${title}\n\n${text}\n` }));
  const questions = rows.flatMap((row) => [
    ...row.steps.map(({ question, answer }) => ({ question: question.replace('#1', row.steps[0].answer), answer })),
    row,
  ]);
  return withServer(
    async (server) => {
      await timedBuild(server, { name: 'musique', ...wikidataOntology() }, sources);
      for (const { question, answer } of questions) {
        const { text, reason, accepted } = await ask(server, { graph: 'musique', question }, true);
        const quote = accepted[0]?.paths[0].steps.at(-1)!.triple.evidence.nodes[0].text;
        console.log(
          `  ${question} (gold: ${answer})\n    ${text ? `${text}, at a risk of ${accepted[0].hallucinationRisk!.toFixed(2)}: "${quote}"` : reason}`,
        );
      }
      console.log(`  peak memory: ${server.megabytes('VmHWM')} MB`);
    },
    { VOUCHGRAPH_LLM: process.env.VOUCHGRAPH_LLM ?? '' },
  );
}
