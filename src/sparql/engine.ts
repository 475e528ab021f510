import { EventEmitter, once } from 'node:events';
import { Confined, OverLimit } from '../runtime/confined.js';
import { batched } from '../runtime/pace.js';
import { UserError } from '../runtime/user-error.js';
import type { StoreFunctions } from './store.worker.js';

/** Something to query. It never changes, so its key names it for good. */
export interface View {
  key: string;
  triples: number;
  /** N-Triples. */
  lines(): Iterable<string>;
  /** With it, an idle copy of an earlier view in the same line is changed into this one. */
  succession?: {
    line: string;
    number: number;
    state: object;
    changesSince(state: object): Promise<Changes | undefined>;
  };
}

/** N-Triples. */
export interface Changes {
  removed: string;
  added: string;
}

type Work<Result> = (store: Confined<StoreFunctions>['remote']) => Promise<Result>;

interface Copy {
  view: Pick<View, 'key' | 'triples'>;
  /** What it holds. It keeps no version in memory. */
  held?: { line: string; number: number; state: WeakRef<object> };
  process: Confined<StoreFunctions>;
  /** The triples that its limit of memory was set for. */
  room: number;
  /** What a fresh copy took. Undefined while it loads. */
  loadMs?: number;
  isBusy: boolean;
  /** When its last query began. */
  usedAt: number;
}

const MAX_COPIES = 8;
/** Idle copies make way beyond this. */
const KEPT_TRIPLES = 4_000_000;
const IDLE_MS = 10 * 60_000;
const LOAD_SECONDS = 600;
/** What a query may take, beyond what the store does. */
const QUERY_MB = 1024;
const MB_PER_TRIPLE = 0.002;
/** For later versions. */
const ROOM = { times: 1.05, more: 10_000 };

const processFor = (triples: number): Confined<StoreFunctions> =>
  new Confined('sparql/store.worker.js', Math.round(QUERY_MB + triples * MB_PER_TRIPLE));

/**
 * Runs queries on copies of views, each in its own process and loaded on first use. A query waits for a busy copy
 * only about as long as another would take to load, so a runaway query holds up no other.
 */
export class SparqlEngine {
  private readonly copies = new Set<Copy>();
  private readonly freed = new EventEmitter().setMaxListeners(0);
  private readonly sweeper = setInterval(
    () => this.evict(({ usedAt }) => usedAt < Date.now() - IDLE_MS),
    60_000,
  ).unref();

  constructor(private readonly seconds: number) {}

  /** `signal` says that nobody waits for the result any more. */
  async run<Result>(view: View, work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const copy = await this.acquire(view, signal);
    // To stop a query costs a reload, so one that is about to end is let end.
    let grace: NodeJS.Timeout | undefined;
    const abandon = (): void =>
      void (grace = setTimeout(() => copy.process.stop(signal!.reason as Error), copy.loadMs));
    try {
      if (copy.held && copy.held.number !== view.succession!.number) await this.advance(copy, view);
      if (copy.loadMs === undefined) await this.load(copy, view);
      copy.held = view.succession && {
        line: view.succession.line,
        number: view.succession.number,
        state: new WeakRef(view.succession.state),
      };
      signal?.throwIfAborted();
      signal?.addEventListener('abort', abandon);
      copy.usedAt = Date.now();
      return await copy.process.within(this.seconds, work);
    } catch (error) {
      // WebAssembly neither gives memory back nor recovers from a trap.
      if (copy.loadMs === undefined || (error instanceof UserError && error.code === 'LIMIT_EXCEEDED'))
        copy.process.stop();
      if (!(error instanceof OverLimit)) throw error;
      const cure = error.limit === 'time' ? ', or raise VOUCHGRAPH_SPARQL_TIMEOUT' : '';
      throw new UserError('LIMIT_EXCEEDED', `The query was stopped, since it ${error.message}. Narrow it${cure}.`);
    } finally {
      clearTimeout(grace);
      signal?.removeEventListener('abort', abandon);
      copy.isBusy = false;
      this.freed.emit('copy');
    }
  }

  /** Also stops the queries that are running on the graph. */
  forget(graphId: string): void {
    const reason = new UserError(
      'STALE_VERSION',
      'The graph was erased in part, or removed, while the query ran. Send it again.',
    );
    for (const { view, process } of this.copies) if (view.key.startsWith(graphId)) process.stop(reason);
  }

  stop(): void {
    clearInterval(this.sweeper);
    for (const { process } of this.copies) process.stop();
  }

  private async acquire({ key, triples, succession }: View, signal?: AbortSignal): Promise<Copy> {
    for (let since = Date.now(); ;) {
      signal?.throwIfAborted();
      this.evict(({ process }) => process.isStopped);
      const same = [...this.copies].filter(({ view }) => view.key === key);
      const idle = same.find(({ isBusy }) => !isBusy);
      if (idle) return Object.assign(idle, { isBusy: true, usedAt: Date.now() });
      const earlier = [...this.copies].find(
        ({ held, isBusy, room }) =>
          !isBusy && held && held.line === succession?.line && held.number < succession.number && triples <= room,
      );
      if (earlier && same.length === 0)
        return Object.assign(earlier, { view: { key, triples }, isBusy: true, usedAt: Date.now() });
      if (same.some(({ loadMs }) => loadMs === undefined)) since = Date.now();
      if (same.every(({ loadMs = Infinity, usedAt }) => Date.now() - usedAt > loadMs)) {
        this.evict(
          () =>
            this.copies.size >= MAX_COPIES ||
            [...this.copies].reduce((sum, { view }) => sum + view.triples, triples) > KEPT_TRIPLES,
        );
        if (this.copies.size < MAX_COPIES) {
          const room = triples * ROOM.times + ROOM.more;
          const copy = { view: { key, triples }, process: processFor(room), room, isBusy: true, usedAt: Date.now() };
          this.copies.add(copy);
          return copy;
        }
      }
      if (Date.now() - since > this.seconds * 1000)
        throw new UserError('LIMIT_EXCEEDED', 'The server is busy with other SPARQL queries. Try again shortly.');
      await once(this.freed, 'copy', { signal: AbortSignal.timeout(100) }).catch(() => {});
    }
  }

  /** Brings a copy from an earlier view to this one, or else leaves it empty. */
  private async advance(copy: Copy, { succession }: View): Promise<void> {
    const [earlier, { loadMs }] = [copy.held!.state.deref(), copy];
    copy.loadMs = undefined;
    const changes = earlier && (await succession!.changesSince(earlier));
    if (changes && (await copy.process.within(LOAD_SECONDS, (store) => store.change(changes)))) copy.loadMs = loadMs;
    else if (!copy.process.isStopped) {
      copy.process.stop();
      copy.process = processFor(copy.room);
    }
  }

  /** The next batch is written while the last one loads. */
  private async load(copy: Copy, view: View): Promise<void> {
    await copy.process.within(LOAD_SECONDS, async (store) => {
      let loading = store.load('');
      for await (const text of batched(view.lines())) {
        await loading;
        loading = store.load(text);
        loading.catch(() => {});
      }
      await loading;
      await store.endLoad();
    });
    copy.loadMs = Date.now() - copy.usedAt;
  }

  /** Drops idle copies, those used longest ago first. */
  private evict(shouldGo: (copy: Copy) => boolean): void {
    for (const copy of [...this.copies].sort((a, b) => a.usedAt - b.usedAt)) {
      if (copy.isBusy || !shouldGo(copy)) continue;
      copy.process.stop();
      this.copies.delete(copy);
    }
  }
}
