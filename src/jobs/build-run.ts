import type { Ask, Chat, ChatProfile, ChatReply, ChatRequest } from '../inference/chat.js';
import type { Onnx } from '../inference/onnx.js';
import type { Readers } from '../inference/readers.js';
import type { Limits } from '../runtime/confined.js';
import type { Build, BuildStage, Problem, Progress } from '../store/builds.js';
import { ModelMemory } from '../store/model-memory.js';
import { totalOf } from '../store/spending.js';
import type { Store } from '../store/store.js';
import type { Allowances } from './allowance.js';
import { Budget } from './budget.js';
import { askerThatGivesUp } from './give-up.js';
import { Rates, sizeOf } from './rates.js';

export interface Services {
  store: Store;
  onnx: Onnx;
  readers: Readers;
  readLimits: Limits;
  allowances: Allowances;
  /** Absent when the chat model is `none`. */
  chat?: Chat;
}

const REPORT_EVERY_MS = 250;

/** What the steps of one running build share. */
export class BuildRun {
  readonly memory: ModelMemory;
  /** Set once the chat model has been made ready. */
  model?: ChatProfile;
  budget?: Budget;
  private rates?: Rates;
  private lastReport = { stage: '', at: 0 };
  private call?: Ask;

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
    const { spending } = this.services.store;
    const { promptTokens, completionTokens } = totalOf(await spending.of([this.build.id]));
    this.budget ??= new Budget(this.build.tokenBudget ?? Infinity, promptTokens + completionTokens);
    this.rates ??= new Rates(this.model, await spending.recent(this.model.name));
    return this.model;
  }

  /** Calls the model, once it is ready, within the budget. `keep` stores the reply before its tokens are counted. */
  ask(stage: BuildStage, request: ChatRequest, keep?: (reply: ChatReply) => Promise<void>): Promise<ChatReply> {
    const [model, rates] = [this.model!, this.rates!];
    const size = sizeOf(request, this.chat!.isPrimed(request));
    const tokensOf = (used: { promptTokens: number; completionTokens: number }): number =>
      used.promptTokens + used.completionTokens;
    const call = async (): Promise<ChatReply> => {
      await this.services.allowances.require(this.build.actor);
      const reply = await (this.call ??= askerThatGivesUp(this.chat!, this.signal))(request);
      await keep?.(reply);
      await this.services.allowances.charge(this.build.actor, reply.usage);
      const spent = { ...reply.usage, ...size, seconds: reply.seconds };
      if (stage === 'EXTRACT') rates.learn(spent);
      await this.services.store.spending.add(this.build.id, stage, model.name, spent);
      return reply;
    };
    return this.budget!.spend(
      () => tokensOf(rates.expect(size)),
      call,
      ({ usage }) => tokensOf(usage),
    );
  }

  /** Always reports a new stage, and otherwise only a few times a second. `done` may be counted only then. */
  async report({
    done,
    ...progress
  }: Omit<Progress, 'done'> & { done: number | (() => Promise<number>) }): Promise<void> {
    this.signal.throwIfAborted();
    if (progress.stage === this.lastReport.stage && Date.now() - this.lastReport.at < REPORT_EVERY_MS) return;
    this.lastReport = { stage: progress.stage, at: Date.now() };
    await this.services.store.builds.report(this.build.id, {
      ...progress,
      done: typeof done === 'number' ? done : await done(),
    });
  }

  note(...problems: Problem[]): Promise<void> {
    return this.services.store.builds.addProblems(this.build.id, problems);
  }
}
