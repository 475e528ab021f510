import { randomBytes, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { EncryptJWT, errors, jwtDecrypt } from 'jose';
import { UserError } from '../../runtime/user-error.js';
import { hashOf } from '../../store/keys.js';

export const SESSION_PREFIX = 'vgs_';
export const TICKET_PREFIX = 'vgt_';
export const TICKET_MINUTES = 15;
const SESSION_MS = 12 * 3600_000;

export interface Session {
  token: string;
  expiresAt: Date;
}

/**
 * A session is its caller's key, sealed under the admin key, so that a browser never keeps the key itself. Nothing is
 * stored: it holds on every replica and across restarts, and ends as soon as its key does.
 */
export class Sessions {
  private derived?: Promise<Buffer>;

  constructor(private readonly adminKey: string) {}

  async seal(secret: string, keyExpiresAt: number): Promise<Session> {
    const expiresAt = new Date(Math.min(keyExpiresAt, Date.now() + SESSION_MS));
    const sealed = await new EncryptJWT({ secret })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .setExpirationTime(expiresAt)
      .encrypt(await this.key);
    return { token: SESSION_PREFIX + sealed, expiresAt };
  }

  async open(token: string): Promise<{ secret: string; expiresAt: number }> {
    try {
      const { payload } = await jwtDecrypt<{ secret: string }>(token.slice(SESSION_PREFIX.length), await this.key, {
        keyManagementAlgorithms: ['dir'],
      });
      return { secret: payload.secret, expiresAt: payload.exp! * 1000 };
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      throw new UserError('UNAUTHENTICATED', 'The session has ended. Sign in again.');
    }
  }

  /** Slow to derive, since a session lets its holder test guesses at an admin key that a person chose. */
  private get key(): Promise<Buffer> {
    return (this.derived ??= promisify(scrypt)(this.adminKey, 'vouchgraph sessions', 32) as Promise<Buffer>);
  }
}

/** When each ticket of this process expires, by its hash. */
const tickets = new Map<string, number>();

/** Good for one session of the admin, for a short while, and only in this process. It says nothing of the key. */
export function issueTicket(): string {
  const ticket = TICKET_PREFIX + randomBytes(18).toString('base64url');
  tickets.set(hashOf(ticket).toString('hex'), Date.now() + TICKET_MINUTES * 60_000);
  return ticket;
}

export function spendTicket(ticket: string): void {
  const hash = hashOf(ticket).toString('hex');
  const expiresAt = tickets.get(hash) ?? 0;
  tickets.delete(hash);
  if (expiresAt <= Date.now())
    throw new UserError(
      'UNAUTHENTICATED',
      'The link has been used, or has expired. Sign in with a key, or start the server again for a new link.',
    );
}
