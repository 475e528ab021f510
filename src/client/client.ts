import { createClient } from 'graphql-sse';
import { adminKeyPath, findAdminKey } from '../runtime/admin-key.js';
import type { Settings } from '../runtime/settings.js';
import { UserError, type ErrorCode } from '../runtime/user-error.js';

interface Result<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors?.length) throw new UserError(errors[0].extensions?.code as ErrorCode, errors[0].message);
  return data!;
}

/** A client of the public API. */
export class Client {
  private readonly url: string;
  private readonly headers: Record<string, string>;

  constructor(settings: Pick<Settings, 'serverUrl' | 'adminKey' | 'dataFolder'>) {
    const key = findAdminKey(settings);
    if (!key)
      throw new UserError(
        'UNAUTHENTICATED',
        `There is no key in ${adminKeyPath(settings)}. Start the server with "npm start", or set VOUCHGRAPH_ADMIN_KEY.`,
      );
    this.url = settings.serverUrl;
    this.headers = { authorization: `Bearer ${key}` };
  }

  async request<Data>(query: string, variables: object = {}): Promise<Data> {
    const headers = { 'content-type': 'application/json' };
    return dataOf(
      await this.jsonOf(await this.fetch('', { method: 'POST', headers, body: JSON.stringify({ query, variables }) })),
    );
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
  async *subscribe<Data>(query: string, variables: Record<string, unknown>): AsyncGenerator<Data> {
    const client = createClient({ url: this.url, headers: this.headers });
    try {
      for await (const result of client.iterate<Data>({ query, variables })) yield dataOf(result);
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
