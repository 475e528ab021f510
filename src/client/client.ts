import { print, type DocumentNode } from 'graphql';
import { createClient } from 'graphql-sse';
import { adminKeyPath, findAdminKey } from '../runtime/admin-key.js';
import type { Settings } from '../runtime/settings.js';
import { UserError, type ErrorCode } from '../runtime/user-error.js';
import type { TadaDocumentNode } from './graphql.js';

interface Result<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors?.length) throw new UserError(errors[0].extensions?.code as ErrorCode, errors[0].message);
  return data!;
}

export interface Address {
  /** Of the GraphQL endpoint, or of the server. */
  url: string;
  /** An API key or a token. */
  key: string;
}

type ClientSettings = Pick<Settings, 'serverUrl' | 'key' | 'adminKey' | 'dataFolder'>;

function addressOf(settings: ClientSettings): Address {
  const key = settings.key ?? findAdminKey(settings);
  if (!key)
    throw new UserError(
      'UNAUTHENTICATED',
      `There is no key in ${adminKeyPath(settings)}. Set VOUCHGRAPH_KEY to a key of the server at ${settings.serverUrl}.`,
    );
  return { url: settings.serverUrl, key };
}

/** A document from `graphql`, which types the variables and the result, or an untyped text. */
type Operation<Data, Variables> = TadaDocumentNode<Data, Variables> | string;

const textOf = (operation: DocumentNode | string): string =>
  typeof operation === 'string' ? operation : print(operation);

/** A client of the public API. Every failure is a UserError with the API's code. */
export class Client {
  readonly url: string;
  private readonly headers: Record<string, string>;

  constructor(server: Address | ClientSettings) {
    const { url, key } = 'url' in server ? server : addressOf(server);
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new UserError('BAD_SETTING', "The server's URL must start with http:// or https://.");
    this.url = new URL(url).pathname === '/' ? new URL('graphql', url).href : url;
    this.headers = { authorization: `Bearer ${key}` };
  }

  async request<Data, Variables = object>(
    operation: Operation<Data, Variables>,
    variables?: NoInfer<Variables>,
  ): Promise<Data> {
    const headers = { 'content-type': 'application/json' };
    const body = JSON.stringify({ query: textOf(operation), variables });
    return dataOf(await this.jsonOf(await this.fetch('', { method: 'POST', headers, body })));
  }

  /** Returns the upload's id. */
  async upload(file: Blob): Promise<string> {
    return (await this.send<{ id: string }>('uploads', file)).id;
  }

  async send<Reply>(path: string, body: Blob): Promise<Reply> {
    const reply = await this.jsonOf<Reply>(await this.fetch(path, { method: 'POST', body }));
    dataOf(reply);
    return reply;
  }

  async download(path: string): Promise<AsyncIterable<Uint8Array>> {
    const response = await this.fetch(path, {});
    if (!response.ok) dataOf(await this.jsonOf(response));
    return response.body!;
  }

  /** Reconnects when the server restarts, and then hears every event again. */
  async *subscribe<Data, Variables = object>(
    operation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
  ): AsyncGenerator<Data> {
    const request = { query: textOf(operation), variables: variables as Record<string, unknown> };
    const client = createClient({ url: this.url, headers: this.headers });
    try {
      for await (const result of client.iterate<Data>(request)) yield dataOf(result);
    } catch (error) {
      throw error instanceof UserError ? error : this.unreachable();
    } finally {
      client.dispose();
    }
  }

  /** `path` is relative to GraphQL's. */
  private fetch(path: string, options: Omit<RequestInit, 'headers'> & { headers?: object }): Promise<Response> {
    return fetch(new URL(path, this.url), { ...options, headers: { ...this.headers, ...options.headers } }).catch(() =>
      Promise.reject(this.unreachable()),
    );
  }

  private jsonOf<Body>(response: Response): Promise<Body & Result<never>> {
    return (response.json() as Promise<Body & Result<never>>).catch(() => Promise.reject(this.unreachable()));
  }

  private unreachable(): UserError {
    return new UserError(
      'SERVER_UNREACHABLE',
      `No Vouchgraph answers at ${this.url}. Start it with "npm start", or set VOUCHGRAPH_URL.`,
    );
  }
}
