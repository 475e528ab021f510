import PgBoss from 'pg-boss';
import { log } from '../runtime/log.js';
import type { Database, Transaction } from './database.js';

const QUEUES = ['build', 'refinement'] as const;

export type QueueName = (typeof QUEUES)[number];

/** A job that a server died under is retried. Its handler decides when to give up. */
const JOB = { retryLimit: 1000, retryDelay: 1, expireInHours: 23, retentionDays: 3650 };

/** Durable jobs on pg-boss. A job's payload is the id of its row. */
export class Queue {
  private readonly workers = new Map<QueueName, string[]>();
  private readonly running = new Map<string, Promise<void>>();

  private constructor(private readonly boss: PgBoss) {}

  static async open({ pool }: Database): Promise<Queue> {
    const boss = new PgBoss({ db: { executeSql: (sql, values) => pool.query(sql, values) }, schedule: false });
    boss.on('error', (error) => log.error('The job queue failed', error));
    await boss.start();
    for (const name of QUEUES) await boss.createQueue(name);
    // We hold the data folder's lock, so a job that is still active belongs to a server that died.
    const { rows } = await pool.query<{ id: string; name: string }>(
      "SELECT id, name FROM pgboss.job WHERE state = 'active'",
    );
    for (const { id, name } of rows) await boss.fail(name, id);
    return new Queue(boss);
  }

  /** The job exists only if the transaction commits. Call `wake` after that. */
  async send(name: QueueName, id: string, transaction: Transaction, afterSeconds = 0): Promise<void> {
    const db = {
      executeSql: async (sql: string, values: unknown[]) => ({
        rows: await transaction.$queryRawUnsafe<unknown[]>(sql, ...values),
      }),
    };
    await this.boss.send(name, { id }, { ...JOB, db, startAfter: afterSeconds });
  }

  wake(name: QueueName): void {
    for (const worker of this.workers.get(name) ?? []) this.boss.notifyWorker(worker);
  }

  async work(name: QueueName, concurrency: number, handle: (id: string) => Promise<void>): Promise<void> {
    const handler = async ([{ data }]: PgBoss.Job<{ id: string }>[]): Promise<void> => {
      // A job that outlasts its expiry is handed out again, and must not run twice at once.
      if (!this.running.has(data.id))
        this.running.set(
          data.id,
          handle(data.id).finally(() => this.running.delete(data.id)),
        );
      await this.running.get(data.id);
      this.wake(name);
    };
    const workers = Array.from({ length: concurrency }, () =>
      this.boss.work(name, { pollingIntervalSeconds: 1 }, handler),
    );
    this.workers.set(name, await Promise.all(workers));
  }

  /** Jobs in hand go back to the queue. Their handlers have been told to stop, and are waited for. */
  async stop(): Promise<void> {
    this.workers.clear();
    await this.boss.stop({ graceful: false, close: false, wait: true });
    await Promise.allSettled(this.running.values());
  }
}
