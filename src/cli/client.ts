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
    const options = {
      method: 'POST',
      headers: { ...this.headers, 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    };
    const result = await fetch(this.url, options)
      .then((response) => response.json() as Promise<Result<Data>>)
      .catch(() => Promise.reject(this.unreachable()));
    return dataOf(result);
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

  private unreachable(): UserError {
    return new UserError(
      'SERVER_UNREACHABLE',
      `No Vouchgraph answers at ${this.url}. Start it with "npm start", or set VOUCHGRAPH_URL.`,
    );
  }
}
