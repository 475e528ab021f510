import { Onnx, Priority } from '../../src/inference/onnx.js';
import { dot } from '../../src/inference/vectors.js';
import { hub, withChat } from './chat.js';

const PASSAGES = 5;
const INSTRUCTION =
  'Answer the question from the passages above. Reply with the answer alone, in a few words, and not with a sentence.';
const ONE_SHORT_LINE = 'root ::= [^\\n]{1,60}';

/** Retrieval with no graph: the local model answers each question from the passages nearest to it. */
export async function readPassages(
  questions: string[],
  paragraphs: { title: string; text: string }[],
): Promise<string[]> {
  const passages = paragraphs.map(({ title, text }) => `${title}: ${text}`);
  const onnx = await Onnx.start(hub);
  const asked = await onnx.embed(questions, Priority.Build);
  const vectors = await onnx.embed(passages, Priority.Build);
  await onnx.stop();

  return withChat(async (reply) => {
    const answers: string[] = [];
    for (const [at, question] of questions.entries()) {
      // The nearest passage comes last, beside the question.
      const nearest = passages
        .map((passage, index) => ({ passage, score: dot(asked[at], vectors[index]) }))
        .sort((a, b) => a.score - b.score)
        .slice(-PASSAGES)
        .map(({ passage }) => passage);
      const prompt = [...nearest, INSTRUCTION, `Question: ${question}`].join('\n\n');
      answers.push(await reply({ messages: [['human', prompt]], grammar: ONE_SHORT_LINE }));
    }
    return answers;
  });
}
