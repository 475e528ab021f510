import type { Database } from './database.js';
import type { BuildStage, BuildUsage } from './generated/client.js';

export type { BuildUsage };

export type Spent = Omit<BuildUsage, 'buildId' | 'stage' | 'model'>;

const AMOUNTS = ['llmCalls', 'promptTokens', 'completionTokens', 'seconds', 'promptSize', 'textSize'] as const;
const RECENT_ROWS = 50;

export const totalOf = (rows: Spent[]): Spent =>
  Object.fromEntries(AMOUNTS.map((amount) => [amount, rows.reduce((sum, row) => sum + row[amount], 0)])) as Spent;

/** What builds have spent on chat models. */
export class Spending {
  constructor(private readonly database: Database) {}

  async add(buildId: string, stage: BuildStage, model: string, spent: Spent): Promise<void> {
    await this.database.prisma.buildUsage.upsert({
      where: { buildId_stage_model: { buildId, stage, model } },
      create: { buildId, stage, model, ...spent },
      update: Object.fromEntries(AMOUNTS.map((amount) => [amount, { increment: spent[amount] }])),
    });
  }

  async charge(actor: string, tokens: number): Promise<void> {
    await this.database.prisma
      .$executeRaw`INSERT INTO "TokenUse" AS used VALUES (${actor}, (now() AT TIME ZONE 'UTC')::date, ${tokens})
      ON CONFLICT (actor) DO UPDATE SET day = excluded.day, tokens = excluded.tokens + CASE WHEN used.day = excluded.day THEN used.tokens ELSE 0 END`;
  }

  async today(actor: string): Promise<number> {
    const sql = `SELECT tokens FROM "TokenUse" WHERE actor = $1 AND day = (now() AT TIME ZONE 'UTC')::date`;
    return (await this.database.pool.query<{ tokens: number }>(sql, [actor])).rows[0]?.tokens ?? 0;
  }

  of(buildIds: readonly string[]): Promise<BuildUsage[]> {
    return this.database.prisma.buildUsage.findMany({
      where: { buildId: { in: [...buildIds] } },
      orderBy: { stage: 'asc' },
    });
  }

  /** From the latest builds with a model. A build's id begins with its time. */
  recent(model: string): Promise<BuildUsage[]> {
    return this.database.prisma.buildUsage.findMany({
      where: { model },
      orderBy: { buildId: 'desc' },
      take: RECENT_ROWS,
    });
  }
}
