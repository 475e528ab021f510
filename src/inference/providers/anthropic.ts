import { keyIn, type Provider } from './provider.js';

export const anthropic: Provider = {
  options: ({ url }) => (url ? { anthropicApiUrl: url, apiKey: keyIn('ANTHROPIC_API_KEY') } : {}),
};
