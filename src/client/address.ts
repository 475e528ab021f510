import { adminKeyPath, findAdminKey } from '../runtime/admin-key.js';
import type { Settings } from '../runtime/settings.js';
import { UserError } from '../runtime/user-error.js';

export interface Address {
  /** Of the GraphQL endpoint, or of the server. */
  url: string;
  /** An API key or a token. */
  key: string;
}

/** An address that holds until it is released. */
export interface Lease extends Address {
  release(): void;
}

/** Finds the server for each request. */
export interface Connection {
  lease(): Promise<Lease>;
}

export type ClientSettings = Pick<Settings, 'serverUrl' | 'key' | 'adminKey' | 'dataFolder'>;

export function checked({ url, key }: Address): Address {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!/^https?:$/.test(parsed?.protocol ?? '') || parsed!.username || parsed!.password)
    throw new UserError('BAD_SETTING', "The server's URL must start with http:// or https://, and hold no password.");
  return { url: parsed!.pathname === '/' ? new URL('graphql', url).href : url, key };
}

export function addressOf(settings: ClientSettings): Address {
  const key = settings.key ?? findAdminKey(settings);
  if (key) return checked({ url: settings.serverUrl, key });
  throw new UserError(
    'UNAUTHENTICATED',
    `There is no key in ${adminKeyPath(settings)}. Set VOUCHGRAPH_KEY to a key of the server at ${new URL(settings.serverUrl).origin}, or VOUCHGRAPH_DATA_DIR to its data folder.`,
  );
}
