import PQueue from 'p-queue';
import { chunks } from '../runtime/collections.js';
import { log } from '../runtime/log.js';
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

const BATCH = 8;
/** A process that has embedded this many texts gets a second thread for them. */
const BUSY_TEXTS = 1000;

/** One thread with the encoder. */
class Lane {
  // A second piece waits at the thread, which would otherwise idle whenever the main thread is busy.
  private readonly queue = new PQueue({ concurrency: 2 });
  private readonly thread = startThread<OnnxFunctions>('inference/onnx.worker.js');

  get load(): number {
    return this.queue.size + this.queue.pending;
  }

  run<Result>(priority: Priority, work: (call: Thread<OnnxFunctions>['call']) => Promise<Result>): Promise<Result> {
    return this.queue.add(() => work(this.thread.call), { priority });
  }

  /** Waits for the work in hand, because ending the thread during a run aborts the process. */
  async stop(): Promise<void> {
    this.queue.concurrency = 1;
    await this.queue.add(() => this.thread.stop());
  }
}

/** The text encoder and other ONNX models, off the main thread. Work goes in small pieces, so questions overtake builds. */
export class Onnx {
  private readonly first = new Lane();
  private second?: { lane: Lane; isReady: boolean };
  private embedded = 0;
  private isStopped = false;

  private constructor(private readonly encoder: [model: string, tokenizer: string]) {}

  static async start(hub: Hub): Promise<Onnx> {
    const tokenizer = await hub.fetch({ ...ENCODER, path: 'tokenizer.json' });
    const model = await hub.fetch({ ...ENCODER, path: 'onnx/model_quantized.onnx' });
    // ONNX Runtime reports usage to its maker unless this is set before it loads.
    process.env.ORT_DISABLE_TELEMETRY ??= '1';
    const onnx = new Onnx([model, tokenizer]);
    await onnx.openEncoder(onnx.first);
    return onnx;
  }

  async embed(texts: string[], priority: Priority): Promise<Float32Array[]> {
    if ((this.embedded += texts.length) > BUSY_TEXTS && !this.second && !this.isStopped) this.startSecond();
    const pieces = Array.from(chunks(texts, BATCH), (some) => this.idlest().run(priority, (call) => call.embed(some)));
    return (await Promise.all(pieces)).flat();
  }

  /** One vector for each word, as it reads among the others. */
  embedInContext(words: string[]): Promise<Float32Array[]> {
    return this.idlest().run(Priority.Question, (call) => call.embedInContext(words));
  }

  async open(path: string): Promise<RunModel> {
    await this.first.run(Priority.Question, (call) => call.openModel(path));
    return (inputs) => this.first.run(Priority.Question, (call) => call.run(path, inputs));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.first.stop(), this.second?.lane.stop()]);
  }

  private idlest(): Lane {
    return this.second?.isReady && this.second.lane.load < this.first.load ? this.second.lane : this.first;
  }

  private startSecond(): void {
    const second = (this.second = { lane: new Lane(), isReady: false as boolean });
    this.openEncoder(second.lane).then(
      () => (second.isReady = true),
      (error) => log.error("The encoder's second thread did not start", error),
    );
  }

  private openEncoder(lane: Lane): Promise<void> {
    return lane.run(Priority.Question, (call) => call.openEncoder(...this.encoder));
  }
}
