import { Random } from '../../models/dataset/random.js';
import { replyTo, type ServerReply } from '../../src/cli/eval/reply.js';
import type { Client } from '../../src/client/client.js';
import { differenceOf } from '../../src/evaluate/match.js';
import { gradeOf, isGood, summarize, type Trial } from '../../src/evaluate/score.js';
import { groupBy, unique } from '../../src/runtime/collections.js';
import { build, share } from '../operations.js';
import { withServer } from '../server.js';
import { mean } from '../statistics.js';
import { readTriples } from './baseline.js';
import { computationOf } from './computation.js';
import { readQuestionSets, type Question, type QuestionSet } from './questions.js';

type Asked = Question & Trial;

const SEED = 9;
const BASELINE_QUESTIONS = 90;

/** Counts, sums, rankings, lists and yes or no, with no chat model. The baseline runs on `test` alone. */
export async function computed(split: string, limit: number): Promise<void> {
  const sets = await readQuestionSets(split);
  const asked: Asked[] = [];
  await withServer(async (server) => {
    for (const { name, ontology, sources, questions } of sets) {
      await build(server, { name, ...ontology }, sources);
      // The first question loads the graph.
      await replyTo(server.client, { graph: name, question: questions[0].text });
      for (const question of questions.slice(0, limit)) {
        const reply = await replyTo(server.client, { graph: name, question: question.text });
        asked.push({ ...question, reply });
        if (process.env.VERBOSE && split !== 'test') await printMiss(server.client, question, reply);
      }
    }
  });
  const answerable = asked.filter(({ form }) => form !== 'refuse');
  const groups = [...groupBy(answerable, ({ graph }) => graph), ...groupBy(asked, ({ form }) => form)];
  console.table(Object.fromEntries(groups.map(([name, group]) => [name, counts(group)])));
  printShares('product', asked);
  if (split !== 'test' || limit < Infinity) return;
  const sample = new Set((await baseline(sets)).map(({ text }) => text));
  printShares(
    'product, on that sample',
    asked.filter(({ text }) => sample.has(text)),
  );
}

/** The baseline alone, whose replies `computed` then finds on disk. */
export async function computedBaseline(split: string, limit: number): Promise<void> {
  await baseline(await readQuestionSets(split), limit);
}

async function baseline(sets: QuestionSet[], limit = Infinity): Promise<Asked[]> {
  const all = sets.flatMap(({ questions }) => questions);
  const sample = new Random(SEED).sample(all, Math.min(BASELINE_QUESTIONS, limit));
  const replies = await readTriples(sets, sample);
  const asked = sample.map((question, at) => ({ ...question, reply: replies[at] }));
  printShares('local LLM reading retrieved triples, on a sample', asked);
  console.log(`    mean CPU time: ${mean(replies.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1)} s`);
  return asked;
}

function counts(group: Asked[]): object {
  const { questions, right, rightlyRefused, refused, wrong, failed, milliseconds } = summarize(group);
  return { questions, right: right + rightlyRefused, refused, wrong, failed, ms: Math.round(milliseconds.median) };
}

function printShares(name: string, asked: Asked[]): void {
  const [answerable, unanswerable] = [true, false].map((side) =>
    asked.filter(({ form }) => (form !== 'refuse') === side),
  );
  const graded = (group: Asked[], grade: string): string => share(group, (one) => gradeOf(one) === grade);
  const { median, p95 } = summarize(asked).milliseconds;
  console.log(`  ${name}
    right ${graded(answerable, 'RIGHT')}; refused ${graded(answerable, 'REFUSED')}; wrong ${graded(answerable, 'WRONG')}
    refused when it must be: ${graded(unanswerable, 'RIGHTLY_REFUSED')}
    wrong, among all questions: ${graded(asked, 'WRONG')}
    median ${median.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms`);
}

async function printMiss(client: Client, { graph, form, text, expected }: Question, reply: ServerReply): Promise<void> {
  const grade = gradeOf({ expected, reply });
  if (isGood(grade)) return;
  const said = unique([(await computationOf(client, reply))?.reading, reply.reason]).filter(Boolean);
  console.log(`  ${grade} ${graph}, ${form}: ${text}\n      ${said.join(' // ') || 'not computed'}`);
  if (grade !== 'WRONG') return;
  const { missing, extra } = differenceOf(expected, reply.answers);
  const some = (names: string[]): string => `${names.length} [${names.slice(0, 3).join('; ')}]`;
  console.log(`      missing ${some(missing.flat())}, extra ${some(extra.map(({ names }) => names[0]))}`);
}
