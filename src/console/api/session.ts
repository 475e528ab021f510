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

export function signOut(notice?: string): void {
  // GraphiQL keeps its tabs and their results here too.
  for (const key of Object.keys(localStorage))
    if (key === ITEM || key.startsWith('graphiql:')) localStorage.removeItem(key);
  become({ token: null, notice });
}

const subscribe = (listener: () => void): (() => void) => (listeners.add(listener), () => listeners.delete(listener));

export const useSession = (): SessionState => useSyncExternalStore(subscribe, () => state);
