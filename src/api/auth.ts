import { createHash, timingSafeEqual } from 'node:crypto';
import { UserError } from '../runtime/user-error.js';

/** Gives the caller's name for an `Authorization` header, or undefined if it holds no valid key. */
export type Authenticate = (authorization: unknown) => string | undefined;

export const UNAUTHENTICATED = new UserError(
  'UNAUTHENTICATED',
  'The key is missing or wrong. Send the header "Authorization: Bearer KEY", with VOUCHGRAPH_ADMIN_KEY or the key in the data folder\'s file admin-key.',
);

const hash = (text: string): Buffer => createHash('sha256').update(text).digest();

export const byAdminKey =
  (adminKey: string): Authenticate =>
  (authorization) => {
    const key = typeof authorization === 'string' ? /^Bearer +(\S+) *$/i.exec(authorization)?.[1] : undefined;
    return key && timingSafeEqual(hash(key), hash(adminKey)) ? 'admin' : undefined;
  };
