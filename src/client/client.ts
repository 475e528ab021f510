import { print, type DocumentNode } from 'graphql';
import { createClient } from 'graphql-sse';
import { UserError, type ErrorCode } from '../runtime/user-error.js';
import { addressOf, checked, type Address, type ClientSettings, type Connection, type Lease } from './address.js';
import type { TadaDocumentNode } from './graphql.js';

export type { Address };

interface Result<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

export function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors?.length) throw new UserError(errors[0].extensions?.code as ErrorCode, errors[0].message);
  return data!;
}

/** A document from `graphql`, which types the variables and the result, or an untyped text. */
type Operation<Data, Variables> = TadaDocumentNode<Data, Variables> | string;

const textOf = (operation: DocumentNode | string): string =>
  typeof operation === 'string' ? operation : print(operation);

const unreachable = ({ url }: Address): UserError =>
  new UserError(
    'SERVER_UNREACHABLE',
    `No Vouchgraph answers at ${url}. Start it with "npm start", or set VOUCHGRAPH_URL.`,
  );

const headersOf = ({ key }: Address): Record<string, string> => ({ authorization: `Bearer ${key}` });

/** `path` is relative to GraphQL's. */
const fetchFrom = (server: Address, path: string, options: RequestInit = {}): Promise<Response> =>
  fetch(new URL(path, server.url), { ...options, headers: { ...headersOf(server), ...options.headers } }).catch(() =>
    Promise.reject(unreachable(server)),
  );

const jsonOf = <Body>(server: Address, response: Response): Promise<Body> =>
  (response.json() as Promise<Body>).catch(() => Promise.reject(unreachable(server)));

/** A client of the public API. Every failure is a UserError with the API's code. */
export class Client {
  private readonly lease: () => Promise<Lease>;

  constructor(server: Address | ClientSettings | Connection) {
    if ('lease' in server) this.lease = () => server.lease();
    else {
      const lease = { ...('url' in server ? checked(server) : addressOf(server)), release: () => {} };
      this.lease = async () => lease;
    }
  }

  async request<Data, Variables = object>(
    operation: Operation<Data, Variables>,
    variables?: NoInfer<Variables>,
  ): Promise<Data> {
    const body = JSON.stringify({ query: textOf(operation), variables });
    return dataOf(await this.post<Result<Data>>('', { headers: { 'content-type': 'application/json' }, body }));
  }

  /** Returns the upload's id. */
  async upload(file: Blob): Promise<string> {
    return (await this.send<{ id: string }>('uploads', file)).id;
  }

  async send<Reply>(path: string, body: Blob): Promise<Reply> {
    const reply = await this.post<Reply & Result<never>>(path, { body });
    dataOf(reply);
    return reply;
  }

  async *download(path: string): AsyncGenerator<Uint8Array> {
    const server = await this.lease();
    try {
      const response = await fetchFrom(server, path);
      if (!response.ok) dataOf(await jsonOf<Result<never>>(server, response));
      yield* response.body!;
    } finally {
      server.release();
    }
  }

  /** Reconnects when the server restarts, and then hears every event again. It ends quietly when the signal aborts. */
  async *subscribe<Data, Variables = object>(
    operation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
    signal?: AbortSignal,
  ): AsyncGenerator<Data> {
    const server = await this.lease();
    const client = createClient({ url: server.url, headers: headersOf(server) });
    const results = client.iterate<Data>({ query: textOf(operation), variables: variables as Record<string, unknown> });
    const end = (): void => void results.return!();
    signal?.addEventListener('abort', end);
    try {
      if (!signal?.aborted) for await (const result of results) yield dataOf(result);
    } catch (error) {
      throw error instanceof UserError ? error : unreachable(server);
    } finally {
      signal?.removeEventListener('abort', end);
      client.dispose();
      server.release();
    }
  }

  private async post<Body>(path: string, options: RequestInit): Promise<Body> {
    const server = await this.lease();
    try {
      return await jsonOf(server, await fetchFrom(server, path, { ...options, method: 'POST' }));
    } finally {
      server.release();
    }
  }
}
