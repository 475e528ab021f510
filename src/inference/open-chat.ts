import type { ChatSettings } from '../runtime/settings.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import { Chat, type ChatBackend } from './chat.js';
import type { Hub } from './hub.js';
import { LocalBackend } from './local/backend.js';

export async function openChat(settings: ChatSettings, hub: Hub): Promise<Chat> {
  // LangChain sends every prompt to its maker when one of these merely lies in the environment.
  for (const name of Object.keys(process.env)) if (/^LANG(?:SMITH|CHAIN)_TRACING/.test(name)) delete process.env[name];
  return new Chat(
    settings.provider === 'local' ? new LocalBackend(settings.model, hub) : await hostedBackend(settings),
    settings.timeoutSeconds,
  );
}

/** Each provider has its own name for the base URL. A server of one's own often needs no key, but the client wants one. */
function serverOptions({ provider, url }: ChatSettings): object {
  if (!url) return {};
  if (provider === 'openai') return { configuration: { baseURL: url }, apiKey: process.env.OPENAI_API_KEY || 'none' };
  if (provider === 'anthropic') return { anthropicApiUrl: url, apiKey: process.env.ANTHROPIC_API_KEY || 'none' };
  return { baseUrl: url };
}

async function hostedBackend(settings: ChatSettings): Promise<ChatBackend> {
  const name = `${settings.provider}:${settings.model}`;
  try {
    const { initChatModel } = await import('langchain/chat_models/universal');
    const options = { modelProvider: settings.provider, maxRetries: 3, ...serverOptions(settings) };
    const model = await initChatModel(settings.model, options);
    return {
      name,
      local: false,

      prepare: async () => false,
      bind: () => model,
      stop: async () => {},
    };
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ').replace(/\.$/, '');
    throw new UserError('BAD_SETTING', `The setting VOUCHGRAPH_LLM ${quoted(name)} cannot be used: ${cause}.`);
  }
}
