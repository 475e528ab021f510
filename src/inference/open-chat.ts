import type { ChatSettings } from '../runtime/settings.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import { Chat, isNamedSmall, type ChatBackend } from './chat.js';
import type { Hub } from './hub.js';
import { LocalBackend } from './local/backend.js';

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

/** Each provider has its own name for the base URL. A server of one's own often needs no key, but the client wants one. */
function serverOptions({ provider, model, url }: ChatSettings, grammar: string, signal?: AbortSignal): object {
  if (provider === 'ollama') return { baseUrl: url, fetch: ollamaFetch(signal) };
  if (!url) return {};
  if (provider === 'anthropic') return { anthropicApiUrl: url, apiKey: process.env.ANTHROPIC_API_KEY || 'none' };
  if (provider !== 'openai') return { baseUrl: url };
  // llama.cpp's server names a model by its file, and takes a grammar.
  const bound = grammar && /\.gguf$/i.test(model) && { modelKwargs: { grammar } };
  return { configuration: { baseURL: url }, apiKey: process.env.OPENAI_API_KEY || 'none', ...bound };
}

/** Ollama's client cannot abort a call that has sent nothing back, and its errors drop the headers. */
const ollamaFetch =
  (signal?: AbortSignal): typeof fetch =>
  async (input, init) => {
    const response = await fetch(input, { ...init, signal });
    if (response.ok) return response;
    const { status, headers } = response;
    throw Object.assign(new Error(`${status} ${await response.text()}`), { status, headers });
  };

async function hostedBackend(settings: ChatSettings): Promise<ChatBackend> {
  const { provider, model } = settings;
  const name = `${provider}:${model}`;
  const small = isNamedSmall(model);
  try {
    const { initChatModel } = await import('langchain/chat_models/universal');
    const limits = small && {
      temperature: 0,
      [provider === 'ollama' ? 'numPredict' : 'maxTokens']: SMALL_REPLY_TOKENS,
    };
    // LangChain's own retries ignore the provider's hints.
    const bind = (grammar: string, signal?: AbortSignal): ReturnType<ChatBackend['bind']> =>
      initChatModel(model, {
        modelProvider: provider,
        maxRetries: 0,
        ...limits,
        ...serverOptions(settings, grammar, signal),
      });
    await bind('');
    return { name, local: false, prepare: async () => small, bind, stop: async () => {} };
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ').replace(/\.$/, '');
    throw new UserError('BAD_SETTING', `The setting VOUCHGRAPH_LLM ${quoted(name)} cannot be used: ${cause}.`);
  }
}
