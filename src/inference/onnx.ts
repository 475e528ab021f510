import PQueue from 'p-queue';
import { chunks } from '../runtime/collections.js';
import { startThread, type Thread } from '../runtime/threads.js';
import type { Hub } from './hub.js';
import type { OnnxFunctions, PlainTensor } from './onnx.worker.js';

export type { PlainTensor };

const ENCODER = { repository: 'Xenova/all-MiniLM-L6-v2', revision: '751bff37182d3f1213fa05d7196b954e230abad9' };

export const ENCODER_NAME = `${ENCODER.repository}@${ENCODER.revision.slice(0, 8)}:int8`;

/** Gives one unit vector for each text. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

export type RunModel = (inputs: Record<string, PlainTensor>) => Promise<Record<string, PlainTensor>>;

export enum Priority {
  Build,
  Question,
}

const BATCH = 32;

/** The text encoder and other ONNX models, on one thread. Work goes in small pieces, so questions overtake builds. */
export class Onnx {
  // A second piece waits at the thread, which would otherwise idle whenever the main thread is busy.
  private readonly queue = new PQueue({ concurrency: 2 });

  private constructor(private readonly thread: Thread<OnnxFunctions>) {}

  static async start(hub: Hub): Promise<Onnx> {
    const tokenizer = await hub.fetch({ ...ENCODER, path: 'tokenizer.json' });
    const model = await hub.fetch({ ...ENCODER, path: 'onnx/model_quantized.onnx' });
    // ONNX Runtime reports usage to its maker unless this is set before it loads.
    process.env.ORT_DISABLE_TELEMETRY ??= '1';
    const thread = startThread<OnnxFunctions>('inference/onnx.worker.js');
    await thread.call.openEncoder(model, tokenizer);
    return new Onnx(thread);
  }

  async embed(texts: string[], priority: Priority): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const batch of chunks(texts, BATCH)) {
      vectors.push(...(await this.queue.add(() => this.thread.call.embed(batch), { priority })));
    }
    return vectors;
  }

  /** One vector for each word, as it reads among the others. */
  embedInContext(words: string[]): Promise<Float32Array[]> {
    return this.queue.add(() => this.thread.call.embedInContext(words), { priority: Priority.Question });
  }

  async open(path: string): Promise<RunModel> {
    await this.thread.call.openModel(path);
    return (inputs) => this.queue.add(() => this.thread.call.run(path, inputs), { priority: Priority.Question });
  }

  /** Waits for the work in hand, because ending the thread during a run aborts the process. */
  async stop(): Promise<void> {
    this.queue.concurrency = 1;
    await this.queue.add(() => this.thread.stop());
  }
}
