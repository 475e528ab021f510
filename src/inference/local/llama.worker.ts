import { availableParallelism } from 'node:os';
import { getLlama, LlamaChat, LlamaLogLevel, type ChatHistoryItem, type Llama } from 'node-llama-cpp';
import PQueue from 'p-queue';
import { serveThread } from '../../runtime/threads.js';
import { convertToGguf } from './safetensors.js';

const CONTEXT_TOKENS = 4096;
const REPLY_TOKENS = 1500;
/** llama.cpp's threads spin while they wait for each other, so with no core to spare, any other work stalls them all. */
const THREADS = Math.max(1, availableParallelism() - 1);

const queue = new PQueue({ concurrency: 1 });
let llama: Llama | undefined;
let chat: LlamaChat;
let running = new AbortController();

interface Generated {
  text: string;
  cutOff: boolean;
  /** Tokens that were evaluated. A prefix shared with the last call costs none. */
  input: number;
  output: number;
}

async function generate(messages: [role: string, text: string][], grammar: string): Promise<Generated> {
  running = new AbortController();
  const history = messages.map(([role, text]): ChatHistoryItem => {
    return role === 'ai' ? { type: 'model', response: [text] } : { type: role === 'system' ? 'system' : 'user', text };
  });
  const before = chat.sequence.tokenMeter.getState();
  const { response, metadata } = await chat.generateResponse(history, {
    grammar: await llama!.createGrammar({ grammar }),
    maxTokens: REPLY_TOKENS,
    // Facts repeat their subject, which a penalty would punish.
    repeatPenalty: false,
    signal: running.signal,
  });
  const { usedInputTokens: input, usedOutputTokens: output } = chat.sequence.tokenMeter.diff(before);
  return { text: response, cutOff: metadata.stopReason === 'maxTokens', input, output };
}

const functions = {
  convert: convertToGguf,

  /** Returns the number of parameters. */
  async load(modelPath: string): Promise<number> {
    llama ??= await getLlama({ build: 'never', logLevel: LlamaLogLevel.error, maxThreads: THREADS });
    const model = await llama.loadModel({ modelPath });
    const context = await model.createContext({ contextSize: { max: CONTEXT_TOKENS } });
    chat = new LlamaChat({ contextSequence: context.getSequence() });
    return model.fileInsights.totalParameters;
  },

  generate: (...request: Parameters<typeof generate>): Promise<Generated> => queue.add(() => generate(...request)),

  interrupt: (): void => running.abort(),

  async close(): Promise<void> {
    running.abort();
    await queue.add(async () => llama?.dispose());
  },
};

export type LlamaFunctions = typeof functions;

serveThread(functions);
