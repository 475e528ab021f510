import type { Reply } from '../../src/evaluate/score.js';
import { Onnx, Priority } from '../../src/inference/onnx.js';
import { dot } from '../../src/inference/vectors.js';
import { hub, LOCAL_MODEL, withChat } from '../baselines/chat.js';
import { timedReply } from '../baselines/replies.js';
import type { Question, QuestionSet } from './questions.js';
import { factsOf, qualifiersOf, spell } from './things.js';

const TRIPLES = 30;
const INSTRUCTION =
  'Answer the question from the facts above. Reply with the answer alone, and not with a sentence: a number, a date, ' +
  'Yes, No, or names with "; " between them. If the facts do not say, reply Unknown.';
const ONE_LINE = 'root ::= [^\\n]{1,200}';

function linesOf({ things }: QuestionSet): string[] {
  const facts = factsOf(things).map((fact) => {
    const notes = qualifiersOf(fact).map(([name, value]) => ` (${name}: ${spell(value)})`);
    return `${fact.subject.name} | ${fact.predicate} | ${spell(fact.object)}${notes.join('')}`;
  });
  return [...things.map(({ name, type }) => `${name} | is a | ${type}`), ...facts];
}

/** The local model answers each question from the triples nearest to it. Its time leaves out the retrieval. */
export async function readTriples(
  sets: QuestionSet[],
  questions: Question[],
): Promise<(Reply & { cpuSeconds: number })[]> {
  const onnx = await Onnx.start(hub);
  const prompts = new Map<Question, string>();
  for (const set of sets) {
    const lines = linesOf(set);
    const vectors = await onnx.embed(lines, Priority.Build);
    for (const question of questions.filter(({ graph }) => graph === set.name)) {
      const [asked] = await onnx.embed([question.text], Priority.Build);
      const nearest = lines
        .map((line, at) => ({ line, score: dot(asked, vectors[at]) }))
        .sort((a, b) => a.score - b.score)
        .slice(-TRIPLES)
        .map(({ line }) => line);
      prompts.set(question, `Facts:\n${nearest.join('\n')}\n\n${INSTRUCTION}\n\nQuestion: ${question.text}`);
    }
  }
  await onnx.stop();

  return withChat(async (ask) => {
    const replies: (Reply & { cpuSeconds: number })[] = [];
    for (const question of questions) {
      const prompt = prompts.get(question)!;
      const { reply, seconds, cpuSeconds } = await timedReply({ model: LOCAL_MODEL.model, prompt }, () =>
        ask({ messages: [['human', prompt]], grammar: ONE_LINE }),
      );
      replies.push({ ...parse(reply, question), milliseconds: 1000 * seconds, cpuSeconds });
    }
    return replies;
  });
}

/** Leniently: a verdict or a number is taken out of any words around it, and a list may have commas. */
function parse(reply: string, { form }: Question): Pick<Reply, 'outcome' | 'answers'> {
  if (/\bunknown\b/i.test(reply)) return { outcome: 'REFUSED', answers: [] };
  const verdict = /^\W*(yes|no)\b/i.exec(reply)?.[1];
  const number = reply.match(/\d{4}-\d\d-\d\d|\d+ \p{Lu}\p{Ll}+ \d{4}|\d[\d,]*(?:\.\d+)?(?: [mb]illion)?/gu)?.at(-1);
  const isValue = ['count', 'sum', 'average', 'extreme value'].includes(form);
  const items = isValue && number ? [number] : verdict ? [verdict] : reply.split(/;|,? and |, /);
  const names = items.map((item) => item.split(' | ')[0].replace(/^\s*(?:\d+\. )?|[\s.]+$/g, '')).filter(Boolean);
  return { outcome: 'ANSWERED', answers: names.map((name) => ({ names: [name], isInexact: form === 'average' })) };
}
