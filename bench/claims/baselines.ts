import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { packagePath } from '../../src/runtime/package-path.js';
import { LOCAL_MODEL } from '../baselines/chat.js';
import { LocalModel } from '../baselines/local-model.js';
import { cachedReply, timedReply, type Timed } from '../baselines/replies.js';
import type { Text } from './texts.js';

/** Each fact as a short sentence, with its predicate in words, which both models read better than camel case. */
const factsOf = ({ triples }: Text): string[] =>
  triples.map(({ subject, predicate, object }) => {
    const words = predicate.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
    return /^(?:is|was|has) | (?:by|in|of|to)$/.test(words)
      ? `${subject} ${words} ${object}.`
      : `The ${words} of ${subject} is ${object}.`;
  });

/** For each text, the local LLM's chance of saying that the facts do not support it. */
export async function llmRisks(texts: Text[]): Promise<Timed<number>[]> {
  const model = new LocalModel();
  const risks: Timed<number>[] = [];
  try {
    for (const row of texts) {
      const task = 'Is everything in the text supported by the facts? Reply Yes or No.';
      const prompt = `Facts:\n${factsOf(row).join('\n')}\n\nText: ${row.text}\n\n${task}`;
      risks.push(await timedReply({ model: LOCAL_MODEL.model, prompt }, () => model.chanceOfNo(prompt)));
    }
  } finally {
    await model.close();
  }
  return risks;
}

/** For each text, BART's chance that the facts do not entail it. `PEERS_PYTHON` names a Python with `bench/requirements.txt`. */
export async function bartRisks(texts: Text[]): Promise<Timed<number>[]> {
  let bart: ReturnType<typeof startBart> | undefined;
  const risks: Timed<number>[] = [];
  try {
    for (const row of texts) {
      const pair = [factsOf(row).join(' '), row.text];
      risks.push(await cachedReply({ model: 'bart-large-mnli', pair }, () => (bart ??= startBart()).judge(pair)));
    }
  } finally {
    bart?.stop();
  }
  return risks;
}

function startBart(): { judge(pair: string[]): Promise<Timed<number>>; stop(): void } {
  const child = spawn(process.env.PEERS_PYTHON ?? 'python3', [packagePath('bench/claims/peers/run_bart.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async judge(pair) {
      child.stdin.write(`${JSON.stringify(pair)}\n`);
      const line = await lines.next();
      if (line.done) throw new Error('BART ended early. Set PEERS_PYTHON to a Python that has bench/requirements.txt.');
      return JSON.parse(line.value) as Timed<number>;
    },
    stop: () => child.stdin.end(),
  };
}
