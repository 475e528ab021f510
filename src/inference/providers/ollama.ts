import type { Provider } from './provider.js';

export const ollama: Provider = {
  options: ({ url, signal }) => ({ baseUrl: url, fetch: fetchUntil(signal) }),
  replyLimit: 'numPredict',
};

/** Ollama's client cannot abort a call that has sent nothing back, and its errors drop the headers. */
function fetchUntil(signal?: AbortSignal): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, { ...init, signal });
    if (response.ok) return response;
    const { status, headers } = response;
    throw Object.assign(new Error(`${status} ${await response.text()}`), { status, headers });
  };
}
