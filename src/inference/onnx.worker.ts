import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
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

// One thread: the inputs are small, and the other cores serve requests and builds.
const open = (path: string): Promise<InferenceSession> =>
  InferenceSession.create(path, { intraOpNumThreads: 1, logSeverityLevel: 3 });

const tokenize = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;

/** The state of every token, with each row wrapped in the start and end tokens and padded to `length`. */
async function encode(rows: number[][]): Promise<{ states: Float32Array; length: number; width: number }> {
  const [start, end] = tokenizer.encode('').ids;
  const length = Math.max(...rows.map((row) => row.length)) + 2;
  const [ids, mask, types] = [0, 1, 2].map(() => new BigInt64Array(rows.length * length));
  rows.forEach((row, index) => {
    ids.set([start, ...row, end].map(BigInt), index * length);
    mask.fill(1n, index * length, index * length + row.length + 2);
  });
  const tensor = (data: BigInt64Array): Tensor => new Tensor('int64', data, [rows.length, length]);
  const { last_hidden_state: states } = await encoder.run({
    input_ids: tensor(ids),
    attention_mask: tensor(mask),
    token_type_ids: tensor(types),
  });
  return { states: states.data as Float32Array, length, width: states.dims[2] };
}

const functions = {
  async openEncoder(modelPath: string, tokenizerPath: string): Promise<void> {
    tokenizer = new Tokenizer(JSON.parse(await readFile(tokenizerPath, 'utf8')), {});
    encoder = await open(modelPath);
  },

  async embed(texts: string[]): Promise<Float32Array[]> {
    const rows = texts.map((text) => tokenize(text).slice(0, MAX_TOKENS));
    const { states, length, width } = await encode(rows);
    return rows.map((row, index) => pool(states, width, index * length, index * length + row.length + 2));
  },

  async embedInContext(words: string[]): Promise<Float32Array[]> {
    const pieces = words.map((word) => tokenize(word).slice(0, Math.floor(MAX_TOKENS / words.length)));
    const { states, width } = await encode([pieces.flat()]);
    let at = 1;
    return pieces.map((piece) => pool(states, width, at, (at += piece.length)));
  },

  async openModel(path: string): Promise<void> {
    sessions.set(path, await open(path));
  },

  async run(path: string, inputs: Record<string, PlainTensor>): Promise<Record<string, Float32Array>> {
    const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new Tensor(data, dims)]);
    const outputs = await sessions.get(path)!.run(Object.fromEntries(feeds));
    return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]));
  },
};

export type OnnxFunctions = typeof functions;

serveThread(functions);
