import { randomUUID } from 'node:crypto';
import type { Passage } from '../graph/extraction.js';
import { chunks } from '../runtime/collections.js';
import type { Database } from './database.js';
import type { Queue } from './queue.js';

export interface Claimed {
  id: number;
  sourceId: string;
  position: number;
  body: Passage;
}

const ROWS_PER_WRITE = 200;

/** The passages that a running build is extracting. Any process may take one, under the name of a lock that it holds. */
export class Passages {
  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
  ) {}

  async offer(buildId: string, sourceId: string, passages: Passage[]): Promise<void> {
    const rows = passages.map((passage, position) => ({ buildId, sourceId, position, body: JSON.stringify(passage) }));
    for (const data of chunks(rows, ROWS_PER_WRITE)) await this.database.prisma.passage.createMany({ data });
  }

  /** Calls one more process to help, if any passage is still free. */
  async callHelp(buildId: string): Promise<void> {
    const { prisma, embedded } = this.database;
    if (embedded || !(await prisma.passage.findFirst({ where: { buildId, holder: null }, select: { id: true } })))
      return;
    await this.queue.send('help', `${buildId} ${randomUUID()}`, prisma);
    this.queue.wake('help');
  }

  /** The first that is free, while the build runs. */
  async claim(buildId: string, holder: string): Promise<Claimed | undefined> {
    const { rows } = await this.database.pool.query<Claimed & { json: string }>(
      `UPDATE "Passage" SET holder = $2 WHERE EXISTS (SELECT FROM "Build" WHERE id = $1 AND status = 'RUNNING') AND id = (
         SELECT id FROM "Passage" WHERE "buildId" = $1 AND holder IS NULL ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
       RETURNING id, "sourceId", position, body AS json`,
      [buildId, holder],
    );
    return rows.map(({ json, ...row }) => ({ ...row, body: JSON.parse(json) as Passage }))[0];
  }

  async settle(id: number, outcome: object): Promise<void> {
    await this.database.prisma.passage.updateMany({
      where: { id },
      data: { outcome: JSON.stringify(outcome), body: '' },
    });
  }

  countUnsettled(buildId: string): Promise<number> {
    return this.database.prisma.passage.count({ where: { buildId, outcome: null } });
  }

  /** Frees what helpers took and will never settle. */
  async freeAbandoned(buildId: string): Promise<void> {
    const { prisma, peers } = this.database;
    const taken = await prisma.passage.groupBy({
      by: 'holder',
      where: { buildId, outcome: null, holder: { not: null } },
    });
    const holder = { in: await peers.unheld(taken.map((row) => row.holder!)) };
    await prisma.passage.updateMany({ where: { buildId, outcome: null, holder }, data: { holder: null } });
  }

  /** In the order of the text. */
  async outcomes<Outcome>(sourceId: string): Promise<Outcome[]> {
    const rows = await this.database.prisma.passage.findMany({ where: { sourceId }, orderBy: { position: 'asc' } });
    return rows.map(({ outcome }) => JSON.parse(outcome!) as Outcome);
  }

  async clear(buildId: string): Promise<void> {
    await this.database.prisma.passage.deleteMany({ where: { buildId } });
  }
}
