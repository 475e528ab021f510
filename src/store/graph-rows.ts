import { LRUCache } from 'lru-cache';
import type pg from 'pg';
import { perTick } from '../runtime/per-tick.js';
import type { Graph, Prisma, PrismaClient } from './generated/client.js';

/**
 * The graphs' own rows, which nearly every request reads. A read sees every change that ended before it began: alone on
 * its database, a process keeps the rows until it changes one, and among peers it asks once for the requests of a tick.
 */
export class GraphRows {
  private readonly shared = perTick<Graph | null>();
  private readonly kept?: LRUCache<string, Promise<Graph | null>>;

  constructor(
    private readonly prisma: PrismaClient,
    private readonly pool: pg.Pool,
    isAlone: boolean,
  ) {
    if (isAlone) this.kept = new LRUCache({ maxSize: 1_000_000, sizeCalculation: (_, key) => 100 + key.length });
  }

  find(column: 'id' | 'name', value: string): Promise<Graph | null> {
    const key = `${column} ${value}`;
    const known = this.kept?.get(key);
    if (known) return known;
    const found = this.shared(key, async () => {
      try {
        return (await this.pool.query<Graph>(`SELECT * FROM "Graph" WHERE ${column} = $1`, [value])).rows[0] ?? null;
      } catch (error) {
        this.forget();
        throw error;
      }
    });
    this.kept?.set(key, found);
    return found;
  }

  /** Every transaction that writes such a row goes through here. */
  change<Result>(work: (transaction: Prisma.TransactionClient) => Promise<Result>): Promise<Result> {
    return this.prisma.$transaction(work).finally(() => this.forget());
  }

  forget(): void {
    this.kept?.clear();
  }
}
