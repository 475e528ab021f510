import { print } from 'graphql';
import { createClient } from 'graphql-sse';
import { useEffect, useEffectEvent, useState } from 'react';
import type { TadaDocumentNode } from '../../client/graphql.js';
import { ApiError, backOnline, BASE, unreachable } from './connection.js';
import { authorization, dataOf } from './request.js';
import { sessionToken } from './session.js';

type Progress<Event> = TadaDocumentNode<{ event: Event }, { id: string; after?: string | null }>;

export const streams = createClient({ url: new URL('graphql', BASE).href, headers: authorization, retryAttempts: 0 });

/** Hears each event once, until the work ends. After a dropped connection it goes on from the last cursor. */
export async function follow<Event extends { cursor: string }>(
  document: Progress<Event>,
  id: string,
  hear: (event: Event) => void,
  signal?: AbortSignal,
): Promise<void> {
  let after: string | undefined;
  while (!signal?.aborted && sessionToken()) {
    const results = streams.iterate<{ event: Event }>({ query: print(document), variables: { id, after } });
    const stop = (): void => void results.return?.();
    signal?.addEventListener('abort', stop);
    try {
      for await (const result of results) {
        const { event } = dataOf(result);
        after = event.cursor;
        hear(event);
      }
      return;
    } catch (error) {
      if (error instanceof ApiError && error.code !== 'UNAVAILABLE') throw error;
      unreachable();
      await backOnline();
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }
}

/** Follows work while `id` is given. Returns the error that ended this early, if any. */
export function useFollow<Event extends { cursor: string }>(
  document: Progress<Event>,
  id: string | undefined,
  onEvent: (event: Event) => void,
): Error | undefined {
  const [error, setError] = useState<Error>();
  const hear = useEffectEvent(onEvent);
  useEffect(() => {
    if (!id) return;
    const ended = new AbortController();
    follow(document, id, (event) => hear(event), ended.signal).catch(setError);
    return () => ended.abort();
  }, [document, id]);
  return error;
}
