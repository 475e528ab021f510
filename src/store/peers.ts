import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import PQueue from 'p-queue';
import pg from 'pg';
import { log } from '../runtime/log.js';

interface PeerEvents {
  message: [text: string];
  /** This process's locks are gone, and others may take over its work. */
  lost: [];
  /** Messages have been missed. */
  back: [];
  /** A peer may have died between a write and its message. */
  tick: [];
}

/** The other processes on one database. This class is for the embedded one, which has none. */
export class Peers extends EventEmitter<PeerEvents> {
  isConnected = true;
  private readonly held = new Set<string>();

  tell(_text: string): void {}

  /** Keeps other processes out, and not this one. A process that dies lets go. */
  async locked<Result>(name: string, work: () => Promise<Result>, _mode?: 'shared'): Promise<Result> {
    this.held.add(name);
    return work().finally(() => this.held.delete(name));
  }

  /** Those of some locks that no process holds. */
  unheld(names: string[]): Promise<string[]> {
    return Promise.resolve(names.filter((name) => !this.held.has(name)));
  }

  /** Emits `lost` if the connection has gone unnoticed. */
  async ping(): Promise<void> {}

  async close(): Promise<void> {}
}

const CHANNEL = 'vouchgraph';
const TICK_MS = 5000;
const RETRY_MS = 20;
const RECONNECT_MS = 500;

/** The server drops a silent machine after 30 s, and the client gives up on a silent server sooner. */
const SESSION = `SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; LISTEN ${CHANNEL}`;
const PATIENCE_MS = 15_000;

/** Peers on a PostgreSQL server, through one session that listens and holds advisory locks. */
export class ServerPeers extends Peers {
  private readonly id = randomUUID();
  private readonly queries = new PQueue({ concurrency: 1 });
  private readonly ticker = setInterval(
    () => void this.ping().then(() => this.isConnected && this.emit('tick')),
    TICK_MS,
  ).unref();
  private session?: pg.Client;
  private isClosed = false;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly pool: pg.Pool,
  ) {
    super();
  }

  async connect(): Promise<this> {
    const session = new pg.Client({ ...this.config, query_timeout: PATIENCE_MS });
    session.on('error', (error) => this.lose(session, error));
    session.on(
      'notification',
      ({ payload = '' }) => payload.startsWith(this.id) || this.emit('message', payload.slice(this.id.length)),
    );
    await session.connect();
    await session.query(SESSION);
    [this.session, this.isConnected] = [session, true];
    return this;
  }

  override tell(text: string): void {
    // The peers' next tick makes up for a message that is lost.
    this.query('SELECT pg_notify($1, $2)', [CHANNEL, this.id + text]).catch(() => {});
  }

  override async locked<Result>(name: string, work: () => Promise<Result>, mode?: 'shared'): Promise<Result> {
    const { session } = this;
    const call = (verb: string): Promise<{ done: boolean }[]> =>
      this.query(`SELECT ${verb}${mode ? '_shared' : ''}(hashtextextended($1, 0)) AS done`, [name], session);
    // Waiting in the database would hold up the session.
    while (!(await call('pg_try_advisory_lock'))[0].done) await setTimeout(RETRY_MS);
    return work().finally(() => call('pg_advisory_unlock').catch(() => {}));
  }

  override async unheld(names: string[]): Promise<string[]> {
    const sql =
      'SELECT name FROM unnest($1::text[]) AS name WHERE pg_try_advisory_xact_lock_shared(hashtextextended(name, 0))';
    return (await this.pool.query<{ name: string }>(sql, [names])).rows.map(({ name }) => name);
  }

  override async ping(): Promise<void> {
    await this.query('SELECT', []).catch(() => {});
  }

  override async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.ticker);
    await this.queries.onIdle();
    await this.session?.end();
  }

  private query<Row extends object>(sql: string, values: unknown[], session = this.session): Promise<Row[]> {
    return this.queries.add(async () => {
      if (!session || session !== this.session) throw new Error('The database connection was lost.');
      return (
        await session
          .query<Row>(sql, values)
          .catch((error: Error) => (this.lose(session, error), Promise.reject(error)))
      ).rows;
    });
  }

  private lose(session: pg.Client, error: Error): void {
    if (session !== this.session || this.isClosed) return;
    [this.session, this.isConnected] = [undefined, false];
    log.error('The database connection was lost', error);
    session.end().catch(() => {});
    this.emit('lost');
    void this.reconnect();
  }

  private async reconnect(): Promise<void> {
    while (!this.isConnected && !this.isClosed)
      await setTimeout(RECONNECT_MS).then(() => this.connect().catch(() => {}));
    if (this.isClosed) await this.session?.end();
    else this.emit('back');
  }
}
