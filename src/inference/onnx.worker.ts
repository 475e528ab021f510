import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { LRUCache } from 'lru-cache';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { serveThread } from '../runtime/threads.js';
import { pool } from './vectors.js';

export interface PlainTensor {
  data: Float32Array | Int32Array;
  dims: number[];
}

const MAX_TOKENS = 256;

const sessions = new Map<string, InferenceSession>();
let encoder: InferenceSession;
let tokenizer: Tokenizer;
let ends: number[];

// One thread: the inputs are small, and the other cores serve requests and builds.
const open = (path: string): Promise<InferenceSession> =>
  InferenceSession.create(path, { intraOpNumThreads: 1, logSeverityLevel: 3 });

const tokenize = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;

const wordPieces = new LRUCache<string, number[]>({ max: 20_000, memoMethod: tokenize });

/** The state of every token, the start and end tokens included. */
async function encode(tokens: number[]): Promise<{ states: Float32Array; width: number }> {
  const ids = BigInt64Array.from([ends[0], ...tokens, ends[1]], BigInt);
  const tensor = (data: BigInt64Array): Tensor => new Tensor('int64', data, [1, ids.length]);
  const { last_hidden_state: states } = await encoder.run({
    input_ids: tensor(ids),
    attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
    token_type_ids: tensor(new BigInt64Array(ids.length)),
  });
  return { states: states.data as Float32Array, width: states.dims[2] };
}

const functions = {
  async openEncoder(modelPath: string, tokenizerPath: string): Promise<void> {
    tokenizer = new Tokenizer(JSON.parse(await readFile(tokenizerPath, 'utf8')), {});
    ends = tokenizer.encode('').ids;
    encoder = await open(modelPath);
  },

  /** One text a run: the int8 model scales by the whole batch, so a text's vector would depend on its neighbours. */
  async embed(texts: string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const { states, width } = await encode(tokenize(text).slice(0, MAX_TOKENS));
      vectors.push(pool(states, width, 0, states.length / width));
    }
    return vectors;
  },

  async embedInContext(words: string[]): Promise<Float32Array[]> {
    const pieces = words.map((word) => wordPieces.memo(word).slice(0, Math.floor(MAX_TOKENS / words.length)));
    const { states, width } = await encode(pieces.flat());
    let at = 1;
    return pieces.map((piece) => pool(states, width, at, (at += piece.length)));
  },

  async openModel(path: string): Promise<void> {
    sessions.set(path, await open(path));
  },

  async run(path: string, inputs: Record<string, PlainTensor>): Promise<Record<string, PlainTensor>> {
    const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new Tensor(data, dims)]);
    const outputs = await sessions.get(path)!.run(Object.fromEntries(feeds));
    return Object.fromEntries(
      Object.entries(outputs).map(([name, { data, dims }]) => [name, { data, dims } as PlainTensor]),
    );
  },
};

export type OnnxFunctions = typeof functions;

serveThread(functions);
