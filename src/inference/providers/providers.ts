import { anthropic } from './anthropic.js';
import { ollama } from './ollama.js';
import { openai } from './openai.js';
import type { Provider } from './provider.js';

const PROVIDERS = new Map(Object.entries({ anthropic, ollama, openai }));

/** Any other provider of LangChain's works once its package is installed. */
const USUAL: Provider = { options: ({ url }) => (url ? { baseUrl: url } : {}) };

export const providerCalled = (name: string): Provider => PROVIDERS.get(name) ?? USUAL;
