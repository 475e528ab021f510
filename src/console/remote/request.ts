import { print } from 'graphql';
import type { TadaDocumentNode } from '../../client/graphql.js';
import { ApiError, BASE, unreachable } from './connection.js';
import { keepSession, sessionToken, signOut } from './session.js';

export interface Result<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

export const authorization = (): Record<string, string> => ({ authorization: `Bearer ${sessionToken()}` });

export function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors?.length) throw new ApiError(String(errors[0].extensions?.code), errors[0].message);
  return data!;
}

/** A body can break off too. */
const reached = <Value>(work: Promise<Value>, signal?: AbortSignal | null): Promise<Value> =>
  work.catch((error: unknown) => Promise.reject(signal?.aborted ? error : unreachable()));

async function send(path: string, init: RequestInit = {}, key = sessionToken()): Promise<Response> {
  const headers = { authorization: `Bearer ${key}`, ...init.headers };
  const response = await reached(fetch(new URL(path, BASE), { ...init, headers }), init.signal);
  if (response.ok) return response;
  const { errors } = (await response.json().catch(() => ({}))) as Result<never>;
  if (response.status === 401 && key === sessionToken()) signOut(errors?.[0].message);
  if (errors?.[0].extensions?.code !== 'UNAVAILABLE') dataOf({ errors });
  if (response.status > 500) throw unreachable();
  throw new ApiError('BAD_REPLY', `A proxy refused the request, with status ${response.status}. Check its settings.`);
}

const json = async <Body>(path: string, init: RequestInit, key?: string): Promise<Body> =>
  reached((await send(path, { method: 'POST', ...init }, key)).json() as Promise<Body>, init.signal);

export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Data> {
  const body = JSON.stringify({ query: print(document), variables });
  return dataOf(await json<Result<Data>>('graphql', { headers: { 'content-type': 'application/json' }, body, signal }));
}

/** The key is sent this once, and not kept. */
export async function signIn(key: string): Promise<void> {
  if (!/^[!-~]+$/.test(key))
    throw new ApiError('UNAUTHENTICATED', 'That is not a key. Paste it with nothing around it.');
  keepSession((await json<{ token: string }>('session', {}, key)).token);
}

export const upload = async (file: File): Promise<{ name: string; uploadId: string }> => ({
  name: file.name,
  uploadId: (await json<{ id: string }>('uploads', { body: file })).id,
});

/** A link cannot send the session's header, so the file is fetched first. */
export async function download(path: string, name?: string, init?: RequestInit): Promise<void> {
  const response = await send(path, init);
  // Without its own type, a user's page cannot be opened in this origin.
  const href = URL.createObjectURL(new Blob([await reached(response.blob())], { type: 'application/octet-stream' }));
  const offered = /filename="?([^";]+)/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  Object.assign(document.createElement('a'), { href, download: name ?? offered ?? '' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
