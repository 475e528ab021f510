import { keyIn, type Provider } from './provider.js';

export const openai: Provider = {
  options({ model, url, grammar }) {
    if (!url) return {};
    // llama.cpp's server names a model by its file, and takes a grammar.
    const bound = grammar && /\.gguf$/i.test(model) && { modelKwargs: { grammar } };
    return { configuration: { baseURL: url }, apiKey: keyIn('OPENAI_API_KEY'), ...bound };
  },
};
