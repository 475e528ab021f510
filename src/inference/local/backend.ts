import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import { startThread, type Thread } from '../../runtime/threads.js';
import { messageOf, quoted, UserError } from '../../runtime/user-error.js';
import { SMALL_BELOW_PARAMETERS, type ChatBackend } from '../chat.js';
import type { Hub, HubFile } from '../hub.js';
import type { LlamaFunctions } from './llama.worker.js';

const PINNED: Record<string, string> = {
  'HuggingFaceTB/SmolLM2-1.7B-Instruct': '31b70e2e869a7173562077fd711b654946d38674',
  'HuggingFaceTB/SmolLM2-360M-Instruct': 'a10cc1512eabd3dde888204e902eca88bddb4951',
  'HuggingFaceTB/SmolLM2-135M-Instruct': '12fd25f77366fa6b3b4b768ec3050bf629380bac',
};

const CHECKPOINT = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** A GGUF model on llama.cpp, in a thread of its own. Nothing is downloaded or loaded before the first use. */
export class LocalBackend implements ChatBackend {
  readonly name: string;
  readonly local = true;
  private readonly file?: HubFile;
  /** Its GGUF file, once it is prepared. */
  readonly path: string;
  private thread?: Thread<LlamaFunctions>;
  private loaded?: Promise<boolean>;

  /** `model` is a GGUF file, `owner/repository/file.gguf` on the hub, or `owner/repository` with safetensors. `@revision` may follow the repository. */
  constructor(
    model: string,
    private readonly hub: Hub,
  ) {
    this.name = `local:${model.startsWith('/') ? model.split('/').at(-1) : model}`;
    const [, repository, revision, path] =
      /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?(?:\/((?:\w[\w.-]*\/)*\w[\w.-]*\.gguf))?$/i.exec(model) ?? [];
    const isFile = /\.gguf$/i.test(model) && existsSync(model);
    if (!isFile && (!repository || /\.gguf$/i.test(repository))) {
      throw new UserError(
        'BAD_SETTING',
        `The setting VOUCHGRAPH_LLM cannot be used: ${quoted(model)} is no GGUF file and no hub name. Give a file's path, or owner/repository/file.gguf.`,
      );
    }
    this.file = isFile
      ? undefined
      : { repository, revision: revision ?? PINNED[repository] ?? 'main', path: path ?? 'converted.gguf' };
    this.path = this.file ? hub.pathOf(this.file) : model;
  }

  prepare(): Promise<boolean> {
    return (this.loaded ??= this.load().catch((error: unknown) => {
      this.loaded = undefined;
      if (error instanceof UserError) throw error;
      throw new UserError(
        'CHAT_MODEL_FAILED',
        `The chat model ${this.name} could not be loaded (${messageOf(error)}). Choose another with VOUCHGRAPH_LLM.`,
      );
    }));
  }

  async bind(grammar: string): Promise<BaseChatModel> {
    return new LlamaModel(async () => (await this.prepare(), this.thread!), grammar);
  }

  async stop(): Promise<void> {
    await this.thread?.call.close();
    await this.thread?.stop();
  }

  private async load(): Promise<boolean> {
    this.thread ??= startThread<LlamaFunctions>('inference/local/llama.worker.js');
    if (this.file?.path === 'converted.gguf' && !existsSync(this.path)) {
      const paths: string[] = [];
      for (const path of CHECKPOINT) paths.push(await this.hub.fetch({ ...this.file, path }));
      const [config, tokenizer, tokenizerConfig, weights] = paths;
      await this.thread.call.convert({ config, tokenizer, tokenizerConfig, weights }, this.path);
      await rm(weights, { force: true });
    } else if (this.file) {
      await this.hub.fetch(this.file);
    }
    return (await this.thread.call.load(this.path)) < SMALL_BELOW_PARAMETERS;
  }
}

class LlamaModel extends BaseChatModel {
  constructor(
    private readonly thread: () => Promise<Thread<LlamaFunctions>>,
    private readonly grammar: string,
  ) {
    super({});
  }

  _llmType(): string {
    return 'llama.cpp';
  }

  async _generate(messages: BaseMessage[], { signal }: this['ParsedCallOptions']): Promise<ChatResult> {
    const { call } = await this.thread();
    const interrupt = (): void => void call.interrupt().catch(() => {});
    signal?.addEventListener('abort', interrupt);
    try {
      const { text, cutOff, input, output } = await call.generate(
        messages.map(({ type, text }) => [type, text]),
        this.grammar,
      );
      const message = new AIMessage({
        content: text,
        response_metadata: { finish_reason: cutOff ? 'length' : 'stop' },
        usage_metadata: { input_tokens: input, output_tokens: output, total_tokens: input + output },
      });
      return { generations: [{ text, message }] };
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  }
}
