import { setTimeout } from 'node:timers/promises';
import PgBoss from 'pg-boss';
import { upsert } from '../runtime/collections.js';
import { log } from '../runtime/log.js';
import { metrics } from '../runtime/metrics.js';
import type { Database, Transaction } from './database.js';
import { explained } from './failures.js';
import type { Signals } from './signals.js';

const QUEUES = ['build', 'refinement', 'help'] as const;

export type QueueName = (typeof QUEUES)[number];

const SCHEMA = 'vouchgraph_jobs';

/** A job that a process died under is retried. Its handler decides when to give up. */
const JOB = { retryLimit: 1000, retryDelay: 1, expireInHours: 23, retentionDays: 3650 };

/** A job's lock is taken a moment after the job. */
const GRACE_SECONDS = 3;

const RETRY_MS = 500;

/** pg-boss does not await the write that ends a job, so a failure of it would end the process. */
const patiently = <Result>(query: () => Promise<Result>): Promise<Result> =>
  query().catch((error: Error) =>
    explained(error) ? setTimeout(RETRY_MS).then(() => patiently(query)) : Promise.reject(error),
  );

/** Held while a job runs. */
export const lockOf = (name: QueueName, id: string): string => `${name} ${id}`;

/** Durable jobs on pg-boss. A job's payload is the id of its row. */
export class Queue {
  private readonly running = new Map<string, Promise<void>>();
  private readonly listening: (() => void)[] = [];

  private constructor(
    private readonly boss: PgBoss,
    private readonly database: Database,
    private readonly signals: Signals,
  ) {}

  static async open(database: Database, signals: Signals): Promise<Queue> {
    const { pool, peers } = database;
    const boss = new PgBoss({
      db: { executeSql: (sql, values) => patiently(() => pool.query(sql, values)) },
      schema: SCHEMA,
      schedule: false,
    });
    boss.on('error', (error) => peers.isConnected && log.error('The job queue failed', error));
    await peers.locked('queues', async () => {
      await boss.start();
      for (const name of QUEUES) await boss.createQueue(name);
    });
    const queue = new Queue(boss, database, signals);
    await queue.reap(database.embedded ? 0 : GRACE_SECONDS);
    peers.on(
      'tick',
      () => void queue.reap(GRACE_SECONDS).catch((error) => log.error('Abandoned jobs were not retried', error)),
    );
    return queue;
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
    this.signals.raise(`queue ${name}`);
  }

  async countWaiting(): Promise<number> {
    const { rows } = await this.database.pool.query<{ count: number }>(
      `SELECT count(*)::int FROM ${SCHEMA}.job WHERE state < 'active'`,
    );
    return rows[0].count;
  }

  async work(name: QueueName, concurrency: number, handle: (id: string) => Promise<void>): Promise<void> {
    const wake = (): void => workers.forEach((worker) => this.boss.notifyWorker(worker));
    const handler = async ([{ data }]: PgBoss.Job<{ id: string }>[]): Promise<void> => {
      const [lock, timed] = [lockOf(name, data.id), metrics.jobs.startTimer({ queue: name })];
      // A job that outlasts its expiry is handed out again, and must not run twice at once.
      await upsert(this.running, lock, () =>
        this.database.peers.locked(lock, () => handle(data.id)).finally(() => this.running.delete(lock)),
      )
        // pg-boss would store the error, whose message may quote a document.
        .catch(() => Promise.reject(new Error('Interrupted.')));
      timed();
      wake();
    };
    const workers: string[] = [];
    while (workers.length < concurrency)
      workers.push(await this.boss.work(name, { pollingIntervalSeconds: 1 }, handler));
    this.listening.push(this.signals.on(`queue ${name}`, wake));
  }

  /** Jobs in hand go back to the queue. Their handlers have been told to stop, and are waited for. */
  async stop(): Promise<void> {
    for (const stop of this.listening) stop();
    // Without a database nothing can be given back, and the jobs' locks are free already.
    if (!this.database.peers.isConnected) return;
    await this.boss.stop({ graceful: false, close: false, wait: true });
    await Promise.allSettled(this.running.values());
  }

  /** An active job whose lock nobody holds belongs to a process that died. */
  private async reap(graceSeconds: number): Promise<void> {
    const { rows } = await this.database.pool.query<{ id: string; name: QueueName; row: string }>(
      `SELECT id, name, data ->> 'id' AS row FROM ${SCHEMA}.job WHERE state = 'active' AND started_on <= now() - make_interval(secs => $1)`,
      [graceSeconds],
    );
    const unheld = await this.database.peers.unheld(rows.map(({ name, row }) => lockOf(name, row)));
    for (const { id, name, row } of rows) if (unheld.includes(lockOf(name, row))) await this.boss.fail(name, id);
  }
}
