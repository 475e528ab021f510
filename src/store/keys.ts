import { createHash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Database } from './database.js';
import { Prisma, type ApiKey } from './generated/client.js';
import type { Listing } from './listing.js';
import type { Signals } from './signals.js';

export type { ApiKey };

export type NewKey = Pick<Prisma.ApiKeyCreateInput, 'name' | 'grants' | 'expiresAt' | 'dailyTokens' | 'createdBy'>;

export const KEY_PREFIX = 'vgk_';

/** Raised when a key may have lost some right. */
export const KEYS_CHANGED = 'keys';

export const hashOf = (secret: string): Buffer => createHash('sha256').update(secret).digest();

/** API keys. A secret is random and long, so a plain hash of it is safe to store. */
export class Keys {
  private readonly known = new LRUCache<string, ApiKey>({
    max: 10_000,
    // Bounds the life of a revoked key in a process that is cut off from its database.
    ttl: 30_000,
    ignoreFetchAbort: true,
    fetchMethod: async (hash) => (await this.database.prisma.apiKey.findUnique({ where: { hash } })) ?? undefined,
  });

  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
  ) {
    signals.on(KEYS_CHANGED, () => this.known.clear());
  }

  async create(key: NewKey): Promise<{ key: ApiKey; secret: string }> {
    const secret = KEY_PREFIX + randomBytes(32).toString('base64url');
    try {
      return {
        secret,
        key: await this.database.prisma.apiKey.create({ data: { ...key, hash: hashOf(secret).toString('hex') } }),
      };
    } catch (error) {
      if (!(error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002')) throw error;
      throw new UserError(
        'KEY_EXISTS',
        `A key has been called ${quoted(key.name)}, and the audit trail knows it so. Choose another name.`,
      );
    }
  }

  /** It may have expired, or been revoked. */
  find(secret: string): Promise<ApiKey | undefined> {
    // A read that began before the cache was cleared is made again.
    const fetch = (): Promise<ApiKey | undefined> => this.known.fetch(hashOf(secret).toString('hex'));
    return fetch().catch(fetch);
  }

  named(name: string): Promise<ApiKey | null> {
    return this.database.prisma.apiKey.findUnique({ where: { name } });
  }

  async revoke(name: string): Promise<ApiKey> {
    await this.database.prisma.apiKey.updateMany({ where: { name, revokedAt: null }, data: { revokedAt: new Date() } });
    this.signals.raise(KEYS_CHANGED);
    const key = await this.named(name);
    if (key) return key;
    throw new UserError('KEY_NOT_FOUND', `There is no key called ${quoted(name)}. The query apiKeys lists them.`);
  }

  /** So that another team's graph may take the name. */
  async withdrawGrants(graph: string): Promise<void> {
    await this.database.prisma
      .$executeRaw`UPDATE "ApiKey" SET grants = grants - ${graph}::text WHERE grants -> ${graph}::text IS NOT NULL`;
    this.signals.raise(KEYS_CHANGED);
  }

  /** By name. */
  list(): Listing<ApiKey, string> {
    const { apiKey } = this.database.prisma;
    return {
      find: (after, take) => apiKey.findMany({ where: { name: { gt: after } }, orderBy: { name: 'asc' }, take }),
      keyOf: ({ name }) => name,
      count: () => apiKey.count(),
    };
  }
}
