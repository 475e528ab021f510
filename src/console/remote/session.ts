import { useSyncExternalStore } from 'react';
import { queryClient } from './cache.js';

const ITEM = 'vouchgraph-session';

export interface SessionState {
  token: string | null;
  /** Why the last one ended. */
  notice?: string;
}

let state: SessionState = { token: localStorage.getItem(ITEM) };
const listeners = new Set<() => void>();

function become(next: SessionState): void {
  // What one person read must not be shown to the next.
  queryClient.removeQueries();
  state = next;
  for (const listener of listeners) listener();
}

addEventListener('storage', ({ key, newValue }) => key === ITEM && become({ token: newValue }));

export const sessionToken = (): string | null => state.token;

export function keepSession(token: string): void {
  localStorage.setItem(ITEM, token);
  become({ token });
}

/** GraphiQL keeps its queries and their history here too. */
export function forgetQueries(): void {
  for (const key of Object.keys(localStorage)) if (key.startsWith('graphiql:')) localStorage.removeItem(key);
}

/** With a notice, the session ended by itself. */
export function signOut(notice?: string): void {
  if (!notice) forgetQueries();
  localStorage.removeItem(ITEM);
  become({ token: null, notice });
}

const subscribe = (listener: () => void): (() => void) => (listeners.add(listener), () => listeners.delete(listener));

export const useSession = (): SessionState => useSyncExternalStore(subscribe, () => state);
