import { InferenceSession, Tensor } from 'onnxruntime-node';
import { upsert } from '../runtime/collections.js';
import { packagePath } from '../runtime/package-path.js';
import { serveThread } from '../runtime/threads.js';
import { PieceTokenizer, type Piece } from './pieces.js';

export interface Ranking {
  /** For each query, `count` positions among the terms, best first. */
  best: Int32Array;
  odds: Float32Array;
}

const sessions = new Map<string, Promise<InferenceSession>>();
const tokenizers = new Map<string, PieceTokenizer>();

const OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  logSeverityLevel: 3,
  // The fused operator takes five times as long as the two that it replaces.
  extra: { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } },
};

async function run(model: string, feeds: Record<string, Tensor>): Promise<InferenceSession.ReturnType> {
  const open = (): Promise<InferenceSession> =>
    InferenceSession.create(packagePath(`models/reading/${model}.onnx`), OPTIONS);
  return (await upsert(sessions, model, open)).run(feeds);
}

const functions = {
  /** One input a run: eight-bit activations are scaled by the whole batch, so a result would depend on its neighbours. */
  async read(model: 'aligner' | 'checker', inputs: Piece[][]): Promise<Float32Array[]> {
    const tokenizer = upsert(
      tokenizers,
      model,
      () => new PieceTokenizer(packagePath(`models/reading/${model}-tokenizer.json`)),
    );
    const row = (values: number[]): Tensor => new Tensor(Int32Array.from(values), [1, values.length]);
    const outputs: Float32Array[] = [];
    for (const input of inputs) {
      const { ids, parts } = tokenizer.encode(input);
      outputs.push(Object.values(await run(model, { ids: row(ids), parts: row(parts) }))[0].data as Float32Array);
    }
    return outputs;
  },

  async terms(texts: Float32Array, count: number): Promise<Float32Array> {
    return (await run('terms', { texts: new Tensor(texts, [count, 4, texts.length / count / 4]) })).terms
      .data as Float32Array;
  },

  async rank(queries: Float32Array, terms: Float32Array, width: number, count: number): Promise<Ranking> {
    const matrix = (data: Float32Array): Tensor => new Tensor(data, [data.length / width, width]);
    const { best, odds } = await run('ranking', {
      queries: matrix(queries),
      terms: matrix(terms),
      count: new Tensor(Int32Array.of(count)),
    });
    return { best: best.data as Int32Array, odds: odds.data as Float32Array };
  },
};

export type ReaderFunctions = typeof functions;

serveThread(functions);
