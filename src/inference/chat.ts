import type { BaseMessage } from '@langchain/core/messages';
import type { Runnable } from '@langchain/core/runnables';
import PQueue from 'p-queue';
import { messageOf, UserError } from '../runtime/user-error.js';

export interface ChatRequest {
  messages: [role: 'system' | 'human' | 'ai', text: string][];
  /** In llama.cpp's GBNF. It binds a local model. Other models follow the prompt alone. */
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
  bind(grammar: string): Runnable<ChatRequest['messages'], BaseMessage>;
  stop(): Promise<void>;
}

const HOSTED_CALLS_AT_ONCE = 4;

/** The configured chat model behind one queue, in which questions go ahead of builds. */
export class Chat {
  private readonly queue: PQueue;

  constructor(
    readonly backend: ChatBackend,
    private readonly timeoutSeconds: number,
  ) {
    this.queue = new PQueue({ concurrency: backend.local ? 1 : HOSTED_CALLS_AT_ONCE });
  }

  async profile(): Promise<ChatProfile> {
    return { name: this.backend.name, local: this.backend.local, small: await this.backend.prepare() };
  }

  /** `beforeCall` runs when a request's turn comes, and may veto it by throwing. */
  asker(priority: number, signal?: AbortSignal, beforeCall?: () => void): Ask {
    return (request) => this.queue.add(() => (beforeCall?.(), this.call(request, signal)), { priority });
  }

  private async call({ messages, grammar }: ChatRequest, signal?: AbortSignal): Promise<ChatReply> {
    signal?.throwIfAborted();
    const timeout = AbortSignal.timeout(this.timeoutSeconds * 1000);
    try {
      const reply = await this.backend
        .bind(grammar)
        .invoke(messages, { signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]) });
      const { finish_reason, stop_reason, done_reason } = reply.response_metadata as Record<string, unknown>;
      const { usage_metadata: usage } = reply as { usage_metadata?: { input_tokens: number; output_tokens: number } };
      return {
        // Some servers leave out the opening tag.
        text: reply.text
          .replace(/^[^]*<\/think>|<think>[^]*$/, '')
          .replace(/[\0\p{Cs}]/gu, '')
          .trim(),
        cutOff: /^(?:length|max_tokens)$/i.test(String(finish_reason ?? stop_reason ?? done_reason)),
        usage: { llmCalls: 1, promptTokens: usage?.input_tokens ?? 0, completionTokens: usage?.output_tokens ?? 0 },
      };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof UserError) throw error;
      if (timeout.aborted) {
        throw new UserError(
          'CHAT_MODEL_FAILED',
          `The chat model ${this.backend.name} gave no reply in ${this.timeoutSeconds} s. Check it, or raise VOUCHGRAPH_LLM_TIMEOUT.`,
        );
      }
      const cause = messageOf(error).split('\n')[0].slice(0, 300).replace(/\.$/, '');
      throw new UserError(
        'CHAT_MODEL_FAILED',
        `The chat model ${this.backend.name} failed (${cause}). Check VOUCHGRAPH_LLM, VOUCHGRAPH_LLM_URL and the provider's key.`,
      );
    }
  }
}
