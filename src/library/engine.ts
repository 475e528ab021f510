import { Network } from '../answer/network.js';
import type { Chat } from '../inference/chat.js';
import { Hub } from '../inference/hub.js';
import { Onnx } from '../inference/onnx.js';
import { openChat } from '../inference/open-chat.js';
import { QuestionEncoders } from '../inference/question-encoder.js';
import { openReaders, type Readers } from '../inference/readers.js';
import type { Limits } from '../runtime/confined.js';
import type { Settings } from '../runtime/settings.js';
import { UserError } from '../runtime/user-error.js';
import { SparqlEngine } from '../sparql/engine.js';

/** The models, and the calls that are using them. */
export class Engine {
  readonly readers: Readers;
  readonly encoders: QuestionEncoders;
  private readonly stopReaders: () => Promise<void>;
  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();
  private closed?: Promise<void>;

  private constructor(
    readonly onnx: Onnx,
    readonly network: Network,
    readonly readLimits: Limits,
    readonly sparql: SparqlEngine,
    readonly chat?: Chat,
  ) {
    ({ readers: this.readers, stop: this.stopReaders } = openReaders());
    this.encoders = new QuestionEncoders(onnx);
  }

  static async start(settings: Settings): Promise<Engine> {
    const hub = new Hub(settings.hub);
    const chat = settings.chat && (await openChat(settings.chat, hub));
    const onnx = await Onnx.start(hub);
    try {
      return new Engine(
        onnx,
        await Network.load(onnx, settings.verifierFolder),
        settings.readLimits,
        new SparqlEngine(settings.sparqlSeconds),
        chat,
      );
    } catch (error) {
      await onnx.stop();
      throw error;
    }
  }

  get signal(): AbortSignal {
    return this.closing.signal;
  }

  /** A call that `close` overtakes throws, so that what it had by then is not taken for the whole. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const running = work();
    this.running.add(running);
    try {
      return await running;
    } finally {
      this.running.delete(running);
      this.signal.throwIfAborted();
    }
  }

  close(): Promise<void> {
    return (this.closed ??= this.stop());
  }

  private async stop(): Promise<void> {
    this.closing.abort(new UserError('BAD_USER_INPUT', 'This Vouchgraph has been closed. Open another.'));
    await Promise.allSettled(this.running);
    this.sparql.stop();
    await Promise.all([this.chat?.backend.stop(), this.stopReaders(), this.onnx.stop()]);
  }
}
