import { QueryClient } from '@tanstack/react-query';
import { isUnreachable } from './connection.js';

export const queryClient = new QueryClient({
  defaultOptions: {
    // A retry waits until the server is back.
    queries: { retry: (_count, error) => isUnreachable(error), retryDelay: 200 },
    // A change is never sent behind its author's back.
    mutations: { networkMode: 'always' },
  },
});

/** Reads again all that is on show. */
export const refresh = (): Promise<void> => queryClient.invalidateQueries();
