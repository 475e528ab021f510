import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { chunks } from '../runtime/collections.js';
import { packagePath } from '../runtime/package-path.js';
import { startThread, type Thread } from '../runtime/threads.js';
import type { Piece } from './pieces.js';
import type { ReaderFunctions } from './readers.worker.js';

/** The names change with the weights, so that nothing stored under one is taken for another's. */
export const READERS = JSON.parse(readFileSync(packagePath('models/reading/readers.json'), 'utf8')) as {
  aligner: string;
  checker: string;
};

/** For each claim, the log odds that its text supports it. */
export type Check = (claims: Piece[][]) => Promise<number[]>;

export interface Readers {
  check: Check;
  /** Each fact's six queries, one after another. */
  queries(facts: Piece[][]): Promise<Float32Array[]>;
  /** The vectors of `count` terms, from the encoder's vectors of four texts for each. */
  terms: ReaderFunctions['terms'];
  /** Queries and terms are matrices whose rows have `width` numbers. */
  rank: ReaderFunctions['rank'];
}

/** Each thread holds its own copy of the models. */
const MAX_THREADS = 4;
const BATCH = 16;

/** The aligner and the checker. A thread is started only when the others are busy, and loads a model when it needs it. */
export function openReaders(): { readers: Readers; stop(): Promise<void> } {
  const queue = new PQueue({ concurrency: Math.min(MAX_THREADS, availableParallelism()) });
  const idle: Thread<ReaderFunctions>[] = [];
  const onThread = <Result>(work: (call: Thread<ReaderFunctions>['call']) => Promise<Result>): Promise<Result> =>
    queue.add(async () => {
      const thread = idle.pop() ?? startThread<ReaderFunctions>('inference/readers.worker.js');
      return work(thread.call).finally(() => idle.push(thread));
    });
  const read = async (model: keyof typeof READERS, inputs: Piece[][]): Promise<Float32Array[]> =>
    (
      await Promise.all(Array.from(chunks(inputs, BATCH), (batch) => onThread((call) => call.read(model, batch))))
    ).flat();
  // ONNX Runtime reports usage to its maker unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  return {
    readers: {
      check: async (claims) => (await read('checker', claims)).map(([odds]) => odds),
      queries: (facts) => read('aligner', facts),
      terms: (...inputs) => onThread((call) => call.terms(...inputs)),
      rank: (...inputs) => onThread((call) => call.rank(...inputs)),
    },
    // Ending a thread during a run aborts the process.
    async stop() {
      await queue.onIdle();
      queue.pause();
      await Promise.all(idle.map((thread) => thread.stop()));
    },
  };
}
