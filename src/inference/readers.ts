import { readFileSync } from 'node:fs';
import { chunks, upsert } from '../runtime/collections.js';
import { packagePath } from '../runtime/package-path.js';
import { Priority, type Onnx, type RunModel } from './onnx.js';
import type { Piece } from './pieces.js';

const fileOf = (name: string): string => packagePath(`models/reading/${name}`);

/** The names change with the weights, so that nothing stored under one is taken for another's. */
export const READERS = JSON.parse(readFileSync(fileOf('readers.json'), 'utf8')) as { aligner: string; checker: string };

/** For each claim, the log odds that its text supports it. */
export type Check = (claims: Piece[][]) => Promise<number[]>;

export interface Ranking {
  /** For each query, `count` positions among the terms, best first. */
  best: Int32Array;
  odds: Float32Array;
}

export interface Readers {
  check: Check;
  /** The vectors of `count` terms, from the encoder's vectors of four texts for each. */
  terms(texts: Float32Array, count: number): Promise<Float32Array>;
  /** Each fact's six queries, one after another. */
  queries(facts: Piece[][]): Promise<Float32Array[]>;
  /** Both are matrices whose rows have `width` numbers. */
  rank(queries: Float32Array, terms: Float32Array, width: number, count: number): Promise<Ranking>;
}

/** Few enough that a question never waits long behind a build. */
const BATCH = 4;

/** The aligner and the checker. Each is loaded when it is first needed. */
export function openReaders(onnx: Onnx): Readers {
  const opened = new Map<string, Promise<RunModel>>();
  const run = async (name: string, inputs: Parameters<RunModel>[0]): ReturnType<RunModel> =>
    (await upsert(opened, name, () => onnx.open(fileOf(`${name}.onnx`), Priority.Build)))(inputs);
  async function read(model: keyof typeof READERS, output: string, inputs: Piece[][]): Promise<Float32Array[]> {
    const files = { model: fileOf(`${model}.onnx`), tokenizer: fileOf(`${model}-tokenizer.json`) };
    const outputs: Float32Array[] = [];
    for (const pair of chunks([...chunks(inputs, BATCH)], 2))
      outputs.push(...(await Promise.all(pair.map((batch) => onnx.readPieces(files, output, batch)))).flat());
    return outputs;
  }
  return {
    check: async (claims) => (await read('checker', 'odds', claims)).map(([odds]) => odds),
    terms: async (texts, count) =>
      (await run('terms', { texts: { data: texts, dims: [count, 4, texts.length / count / 4] } })).terms
        .data as Float32Array,
    queries: (facts) => read('aligner', 'queries', facts),
    async rank(queries, terms, width, count) {
      const { best, odds } = await run('ranking', {
        queries: { data: queries, dims: [queries.length / width, width] },
        terms: { data: terms, dims: [terms.length / width, width] },
        count: { data: Int32Array.of(count), dims: [1] },
      });
      return { best: best.data as Int32Array, odds: odds.data as Float32Array };
    },
  };
}
