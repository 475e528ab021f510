import { timingSafeEqual } from 'node:crypto';
import { createRemoteJWKSet, errors, jwtVerify } from 'jose';
import { z } from 'zod';
import { cleanLabel } from '../../graph/extraction.js';
import { KEY_ACTOR, USER_ACTOR } from '../../jobs/allowance.js';
import { log } from '../../runtime/log.js';
import type { JwtSettings } from '../../runtime/settings.js';
import { UserError } from '../../runtime/user-error.js';
import { hashOf, KEY_PREFIX, type Keys } from '../../store/keys.js';
import { ALL, Caller, ROLES, type Role } from './caller.js';
import { SESSION_PREFIX, Sessions, spendTicket, TICKET_PREFIX, type Session } from './sessions.js';

/** Gives the caller for an `Authorization` header, or throws UNAUTHENTICATED. */
export type Authenticate = (authorization: unknown) => Promise<Caller>;

export type Authenticator = Authenticate & { startSession(authorization: unknown): Promise<Session> };

const refused = (cause: string): UserError => new UserError('UNAUTHENTICATED', cause);

const claims = z.object({
  sub: z
    .string()
    .min(1)
    .max(255)
    .refine((sub) => sub === cleanLabel(sub)),
  exp: z.number(),
  vouchgraph_roles: z.record(z.string(), z.string().toUpperCase().pipe(z.enum(ROLES))).default({}),
});

function byJwt({ jwksUrl, issuer, audience }: JwtSettings): (token: string) => Promise<Caller> {
  const keys = createRemoteJWKSet(new URL(jwksUrl));
  return async (token) => {
    const { payload } = await jwtVerify(token, keys, { issuer, audience }).catch((error: unknown) => {
      if (
        error instanceof errors.JOSEError &&
        !['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'].includes(error.code)
      )
        throw refused(`The token was refused (${error.code}). Get a new one.`);
      log.error('The JWKS could not be fetched', error);
      throw new UserError(
        'UNAVAILABLE',
        'Tokens cannot be checked now, since VOUCHGRAPH_JWKS_URL gave no keys. Try again.',
      );
    });
    const { data } = claims.safeParse(payload);
    if (data) return new Caller(USER_ACTOR + data.sub, data.vouchgraph_roles, data.exp * 1000);
    throw refused('A token needs the claims sub and exp, and vouchgraph_roles such as {"sample": "reader"}.');
  };
}

const secretIn = (authorization: unknown): string =>
  (typeof authorization === 'string' && /^Bearer +(\S+) *$/i.exec(authorization)?.[1]) || '';

export function authenticator(adminKey: string, keys: Keys, jwt?: JwtSettings): Authenticator {
  const [admin, adminHash, verify] = [new Caller('admin', { [ALL]: 'ADMIN' }), hashOf(adminKey), jwt && byJwt(jwt)];
  const sessions = new Sessions(adminKey);
  const isAdminKey = (secret: string): boolean => timingSafeEqual(hashOf(secret), adminHash);
  const isOurs = (secret: string, prefix: string): boolean => secret.startsWith(prefix) && !isAdminKey(secret);

  async function holderOf(secret: string): Promise<Caller> {
    if (isAdminKey(secret)) return admin;
    if (verify && secret.includes('.')) return verify(secret);
    const key = secret.startsWith(KEY_PREFIX) ? await keys.find(secret) : undefined;
    if (!key)
      throw refused(
        'The key is missing or wrong. Send the header "Authorization: Bearer KEY", with an API key, VOUCHGRAPH_ADMIN_KEY or the key in the data folder\'s file admin-key.',
      );
    const expiresAt = key.expiresAt?.getTime() ?? Infinity;
    if (key.revokedAt || expiresAt <= Date.now())
      throw refused(`The key has ${key.revokedAt ? 'been revoked' : 'expired'}. Ask an admin for a new one.`);
    return new Caller(KEY_ACTOR + key.name, key.grants as Record<string, Role>, expiresAt);
  }

  async function authenticate(authorization: unknown): Promise<Caller> {
    const secret = secretIn(authorization);
    if (!isOurs(secret, SESSION_PREFIX)) return holderOf(secret);
    const session = await sessions.open(secret);
    const { actor, grants } = await holderOf(session.secret);
    return new Caller(actor, Object.fromEntries(grants), session.expiresAt);
  }

  async function startSession(authorization: unknown): Promise<Session> {
    const secret = secretIn(authorization);
    if (isOurs(secret, SESSION_PREFIX)) throw refused('A session cannot start another. Sign in with a key.');
    if (!isOurs(secret, TICKET_PREFIX)) return sessions.seal(secret, (await holderOf(secret)).expiresAt);
    spendTicket(secret);
    return sessions.seal(adminKey, Infinity);
  }

  return Object.assign(authenticate, { startSession });
}
