import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { getLlama, LlamaLogLevel, LlamaText, SpecialTokensText } from 'node-llama-cpp';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import { LocalBackend } from '../../src/inference/local/backend.js';
import { hub, LOCAL_MODEL } from './chat.js';
import { cachedReply } from './replies.js';

const CONTEXT_TOKENS = 2048;
const SAMPLING = { temperature: 0.7, topK: 40, topP: 0.95 };
const MAX_SAMPLE_TOKENS = 48;

/** The default local model on llama.cpp itself, since the product's chat neither samples nor gives probabilities. */
export class LocalModel {
  private sequence?: LlamaContextSequence;

  /** How likely a reply is to start with "no" rather than "yes". */
  chanceOfNo(prompt: string): Promise<number> {
    return cachedReply({ model: LOCAL_MODEL.model, prompt, chanceOf: 'no' }, async () => {
      const [sequence, tokens] = await this.rewind(prompt);
      const outputs = await sequence.controlledEvaluate([
        ...tokens.slice(0, -1),
        [tokens.at(-1)!, { generateNext: { probabilities: true } }],
      ]);
      const chances = outputs.at(-1)!.next.probabilities!;
      const [yes, no] = [
        ['Yes', 'yes'],
        ['No', 'no'],
      ].map((words) => words.reduce((sum, word) => sum + (chances.get(sequence.model.tokenize(word)[0]) ?? 0), 0));
      return no / (yes + no);
    });
  }

  sample(prompt: string, seed: number): Promise<string> {
    const options = { ...SAMPLING, seed };
    return cachedReply({ model: LOCAL_MODEL.model, prompt, options, maxTokens: MAX_SAMPLE_TOKENS }, async () => {
      const [sequence, tokens] = await this.rewind(prompt);
      const reply: Token[] = [];
      for await (const token of sequence.evaluate(tokens, options)) if (reply.push(token) >= MAX_SAMPLE_TOKENS) break;
      return sequence.model.detokenize(reply);
    });
  }

  async close(): Promise<void> {
    await this.sequence?.model.llama.dispose();
  }

  /** Keeps what the last prompt shares with this one, and returns the tokens that are left to evaluate. */
  private async rewind(prompt: string): Promise<[LlamaContextSequence, Token[]]> {
    const sequence = (this.sequence ??= await load());
    // SmolLM2's chat template, with the system message that it adds by default.
    const tokens = LlamaText([
      new SpecialTokensText('<|im_start|>system\nYou are a helpful AI assistant named SmolLM, trained by Hugging Face'),
      new SpecialTokensText('<|im_end|>\n<|im_start|>user\n'),
      prompt,
      new SpecialTokensText('<|im_end|>\n<|im_start|>assistant\n'),
    ]).tokenize(sequence.model.tokenizer);
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
    return [sequence, tokens.slice(sequence.nextTokenIndex)];
  }
}

async function load(): Promise<LlamaContextSequence> {
  // The product downloads and converts it.
  const backend = new LocalBackend(LOCAL_MODEL.model, hub);
  if (!existsSync(backend.path)) await backend.prepare().finally(() => backend.stop());
  const maxThreads = Math.max(1, availableParallelism() - 1);
  const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error, maxThreads });
  const model = await llama.loadModel({ modelPath: backend.path });
  return (await model.createContext({ contextSize: CONTEXT_TOKENS })).getSequence();
}
