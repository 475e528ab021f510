import { setTimeout } from 'node:timers/promises';
import type { BaseMessage } from '@langchain/core/messages';
import type { Runnable } from '@langchain/core/runnables';
import PQueue from 'p-queue';
import type { ChatSettings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { retryDelay } from './retry.js';

export interface ChatRequest {
  messages: [role: 'system' | 'human' | 'ai', text: string][];
  /** In llama.cpp's GBNF. It binds a model on llama.cpp. Other models follow the prompt alone. */
  grammar: string;
}

export interface Usage {
  llmCalls: number;
  promptTokens: number;
  completionTokens: number;
}

export const NO_USAGE: Usage = { llmCalls: 0, promptTokens: 0, completionTokens: 0 };

export const addUsage = (a: Usage, b: Usage): Usage => ({
  llmCalls: a.llmCalls + b.llmCalls,
  promptTokens: a.promptTokens + b.promptTokens,
  completionTokens: a.completionTokens + b.completionTokens,
});

export interface ChatReply {
  /** Without the model's reasoning. */
  text: string;
  /** The model ran out of tokens. */
  cutOff: boolean;
  usage: Usage;
  /** How long the model took, without the wait for a turn. */
  seconds: number;
}

export type Ask = (request: ChatRequest) => Promise<ChatReply>;

export interface ChatProfile {
  name: string;
  /** Runs in this process, and is downloaded when prose first needs it. */
  local: boolean;
  /** Too weak to read a whole passage at once, or to be trusted with a choice. */
  small: boolean;
}

export interface ChatBackend {
  name: string;
  local: boolean;
  /** Makes the model ready, and says whether it is small. */
  prepare(): Promise<boolean>;
  bind(grammar: string, signal: AbortSignal): Promise<Runnable<ChatRequest['messages'], BaseMessage>>;
  stop(): Promise<void>;
}

export const SMALL_BELOW_PARAMETERS = 4e9;

/** Models are named by their size: "qwen3:1.7b", "SmolLM2-360M". Of "30B-A3B" the larger counts. */
export function isNamedSmall(name: string): boolean {
  const sizes = [...name.matchAll(/(?<![\da-z.])(\d+(?:\.\d+)?)([bm])(?![a-z\d])/gi)]
    .map(([, size, unit]) => Number(size) * (/b/i.test(unit) ? 1e9 : 1e6))
    // "1M" is a context length.
    .filter((parameters) => parameters > 5e7);
  return sizes.length > 0 && Math.max(...sizes) < SMALL_BELOW_PARAMETERS;
}

/** The configured chat model behind one queue, in which questions go ahead of builds. */
export class Chat {
  readonly concurrency: number;
  private readonly queue: PQueue;
  /** A provider that asks one call to wait means all of them. */
  private notBefore = 0;
  private lastInstructions?: string;

  constructor(
    readonly backend: ChatBackend,
    private readonly settings: Pick<ChatSettings, 'timeoutSeconds' | 'concurrency'>,
  ) {
    this.concurrency = backend.local ? 1 : settings.concurrency;
    this.queue = new PQueue({ concurrency: this.concurrency });
  }

  async profile(): Promise<ChatProfile> {
    return { name: this.backend.name, local: this.backend.local, small: await this.backend.prepare() };
  }

  /** The local model keeps the prompt of its last call, and does not read it again. */
  isPrimed({ messages: [[, instructions]] }: ChatRequest): boolean {
    return this.backend.local && instructions === this.lastInstructions;
  }

  /** `beforeCall` runs when a request's turn comes, and may veto it by throwing. */
  asker(priority: number, signal?: AbortSignal, beforeCall?: () => void): Ask {
    return (request) => this.queue.add(() => (beforeCall?.(), this.persist(request, signal)), { priority });
  }

  private async persist(request: ChatRequest, signal?: AbortSignal): Promise<ChatReply> {
    const { timeoutSeconds } = this.settings;
    for (let failures = 0; ; failures++) {
      while (Date.now() < this.notBefore) await setTimeout(this.notBefore - Date.now(), undefined, { signal });
      signal?.throwIfAborted();
      const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
      try {
        return await this.call(request, AbortSignal.any(signal ? [signal, timeout] : [timeout]));
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof UserError) throw error;
        if (timeout.aborted)
          throw this.failure(`gave no reply in ${timeoutSeconds} s. Check it, or raise VOUCHGRAPH_LLM_TIMEOUT`);
        const delay = this.backend.local ? undefined : retryDelay(error, failures);
        if (delay === undefined || delay > Math.max(timeoutSeconds, 60) * 1000) {
          const cause = messageOf(error).split('\n')[0].slice(0, 300).replace(/\.$/, '');
          throw this.failure(`failed (${cause}). Check VOUCHGRAPH_LLM, VOUCHGRAPH_LLM_URL and the provider's key`);
        }
        this.notBefore = Math.max(this.notBefore, Date.now() + delay);
      }
    }
  }

  private failure(what: string): UserError {
    return new UserError('CHAT_MODEL_FAILED', `The chat model ${this.backend.name} ${what}.`);
  }

  private async call({ messages, grammar }: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const began = performance.now();
    this.lastInstructions = messages[0][1];
    const reply = await (await this.backend.bind(grammar, signal)).invoke(messages, { signal });
    const { finish_reason, stop_reason, done_reason } = reply.response_metadata as Record<string, unknown>;
    const { usage_metadata: usage } = reply as { usage_metadata?: { input_tokens: number; output_tokens: number } };
    return {
      // Some servers leave out the opening tag.
      text: reply.text
        .replace(/^[^]*<\/think(?:ing)?>|<think(?:ing)?>[^]*$/, '')
        .replace(/[\0\p{Cs}]/gu, '')
        .trim(),
      cutOff: /^(?:length|max_tokens)$/i.test(String(finish_reason ?? stop_reason ?? done_reason)),
      usage: { llmCalls: 1, promptTokens: usage?.input_tokens ?? 0, completionTokens: usage?.output_tokens ?? 0 },
      seconds: (performance.now() - began) / 1000,
    };
  }
}
