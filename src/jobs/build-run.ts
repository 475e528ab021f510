import type { Ask, Chat, ChatProfile } from '../inference/chat.js';
import { Priority, type Onnx } from '../inference/onnx.js';
import { UserError } from '../runtime/user-error.js';
import type { Build, Problem, Progress } from '../store/builds.js';
import { ModelMemory } from '../store/model-memory.js';
import type { Store } from '../store/store.js';

export interface Services {
  store: Store;
  onnx: Onnx;
  /** Absent when the chat model is `none`. */
  chat?: Chat;
}

const REPORT_EVERY_MS = 250;
/** After this many failures in a row, the build stops calling the model. */
const FAILURES_TO_GIVE_UP = 5;

/** What the steps of one running build share. */
export class BuildRun {
  readonly memory: ModelMemory;
  /** Set once the chat model has been made ready. */
  model?: ChatProfile;
  private lastReport = { stage: '', at: 0 };
  private failures: UserError[] = [];

  constructor(
    readonly build: Build,
    readonly services: Services,
    readonly signal: AbortSignal,
  ) {
    this.memory = new ModelMemory(services.store.database, build.graphId);
  }

  get chat(): Chat | undefined {
    return this.build.usesChatModel ? this.services.chat : undefined;
  }

  /** Downloads the local model if need be. Cancelling the build ends the wait, and lets the download go on. */
  async chatProfile(): Promise<ChatProfile> {
    this.signal.throwIfAborted();
    this.model = await new Promise<ChatProfile>((resolve, reject) => {
      const abort = (): void => reject(this.signal.reason as Error);
      this.signal.addEventListener('abort', abort);
      void this.chat!.profile()
        .then(resolve, reject)
        .finally(() => this.signal.removeEventListener('abort', abort));
    });
    return this.model;
  }

  /** Counts the tokens. */
  readonly ask: Ask = async (request) => {
    const giveUpIfFailing = (): void => {
      if (this.failures.length >= FAILURES_TO_GIVE_UP) throw this.failures[0];
    };
    try {
      const reply = await this.chat!.asker(Priority.Build, this.signal, giveUpIfFailing)(request);
      this.failures = [];
      await this.services.store.builds.count(this.build.id, reply.usage);
      return reply;
    } catch (error) {
      if (error instanceof UserError) this.failures.push(error);
      throw error;
    }
  };

  /** Always reports a new stage, and otherwise only a few times a second. */
  async report(progress: Progress): Promise<void> {
    this.signal.throwIfAborted();
    if (progress.stage === this.lastReport.stage && Date.now() - this.lastReport.at < REPORT_EVERY_MS) return;
    this.lastReport = { stage: progress.stage, at: Date.now() };
    await this.services.store.builds.report(this.build.id, progress);
  }

  note(...problems: Problem[]): Promise<void> {
    return this.services.store.builds.addProblems(this.build.id, problems);
  }
}
