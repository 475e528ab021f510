import type { ChatSettings } from '../runtime/settings.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import { Chat, isNamedSmall, type ChatBackend } from './chat.js';
import type { Hub } from './hub.js';
import { LocalBackend } from './local/backend.js';
import { providerCalled } from './providers/providers.js';

export async function openChat(settings: ChatSettings, hub: Hub): Promise<Chat> {
  // LangChain sends every prompt to its maker when one of these merely lies in the environment.
  for (const name of Object.keys(process.env)) if (/^LANG(?:SMITH|CHAIN)_TRACING/.test(name)) delete process.env[name];
  return new Chat(
    settings.provider === 'local' ? new LocalBackend(settings.model, hub) : await hostedBackend(settings),
    settings,
  );
}

/** Without a grammar, a small model may repeat itself until its context is full. */
const SMALL_REPLY_TOKENS = 512;

async function hostedBackend({ provider, model, url }: ChatSettings): Promise<ChatBackend> {
  const { options, replyLimit = 'maxTokens' } = providerCalled(provider);
  const name = `${provider}:${model}`;
  const small = isNamedSmall(model);
  try {
    const { initChatModel } = await import('langchain/chat_models/universal');
    const limits = small && { temperature: 0, [replyLimit]: SMALL_REPLY_TOKENS };
    // LangChain's own retries ignore the provider's hints.
    const bind = (grammar: string, signal?: AbortSignal): ReturnType<ChatBackend['bind']> =>
      initChatModel(model, {
        modelProvider: provider,
        maxRetries: 0,
        ...limits,
        ...options({ model, url, grammar, signal }),
      });
    await bind('');
    return { name, local: false, prepare: async () => small, bind, stop: async () => {} };
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ').replace(/\.$/, '');
    throw new UserError('BAD_SETTING', `The setting VOUCHGRAPH_LLM ${quoted(name)} cannot be used: ${cause}.`);
  }
}
