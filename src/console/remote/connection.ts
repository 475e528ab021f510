import { onlineManager } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';

/** The server's root. */
export const BASE = new URL('.', location.href);

/** The server's message names cause and cure. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isUnreachable = (error: unknown): boolean => error instanceof ApiError && error.code === 'UNREACHABLE';

/** Pauses all reading until the server answers again. */
export function unreachable(): ApiError {
  onlineManager.setOnline(false);
  return new ApiError('UNREACHABLE', 'The server does not answer. Check that it is running, and try again.');
}

/** Reads go on, and stale ones are made again, once this sees the server. Its path is not logged. */
async function watchServer(): Promise<never> {
  for (let tick = 1; ; tick++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (onlineManager.isOnline() && (document.hidden || tick % 5 > 0)) continue;
    const reply = await fetch(new URL('health', BASE), {
      cache: 'no-store',
      signal: AbortSignal.timeout(10_000),
    }).catch(() => undefined);
    onlineManager.setOnline(reply?.ok ?? false);
  }
}

// The browser's own notion is of no use: a server on this machine needs no network.
onlineManager.setEventListener(() => undefined);
void watchServer();

export const backOnline = (): Promise<void> =>
  new Promise((resolve) => {
    const stop = onlineManager.subscribe((isOnline) => isOnline && (stop(), resolve()));
  });

export const useIsOnline = (): boolean => useSyncExternalStore(onlineManager.subscribe, () => onlineManager.isOnline());
