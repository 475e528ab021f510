import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { quoted, UserError } from '../runtime/user-error.js';
import { backupLines, restoreBackup, verifyBackup } from '../store/backup.js';
import { checkGraph, type GraphCheck } from '../store/check.js';
import type { Graph } from '../store/graphs.js';
import type { Store } from '../store/store.js';
import { Turn } from '../store/turn.js';
import type { BuildRunner } from './build-runner.js';
import type { Write } from './builder.js';
import { SAMPLE, SAMPLE_ACTOR } from './sample.js';
import type { Turns } from './turns.js';
import { checkedHead } from './version/plan.js';

type Bytes = AsyncIterable<Uint8Array>;

const ALL = 2 ** 31 - 1;

/** What is done to graphs as wholes: publishing, discarding, deleting, checking and backing up. */
export class Keeper {
  constructor(
    private readonly store: Store,
    private readonly turns: Turns,
    private readonly runner: BuildRunner,
    /** For backups on their way in or out. It is emptied at each start. */
    private readonly spool: string,
  ) {}

  async start(): Promise<void> {
    await rm(this.spool, { recursive: true, force: true });
    await mkdir(this.spool);
    await this.store.erasures.scrub();
  }

  publish({ graph: name, number, expectedHead, dryRun }: Write & { number: number }, actor: string): Promise<Graph> {
    return this.withTurn(name, async (graph) => {
      await checkedHead(this.store, graph, { expectedHead, actor });
      await this.store.graphs.requireVersion(graph, number);
      if (number < graph.published)
        throw new UserError(
          'BAD_USER_INPUT',
          `Version ${graph.published} is published, which is newer than ${number}. To go back, use restoreGraphVersion.`,
        );
      if (number > graph.published && !dryRun) await this.store.graphs.publish(graph.id, number, actor);
    });
  }

  setReview(name: string, review: boolean): Promise<Graph> {
    return this.withTurn(name, async (graph) => {
      if (!review && graph.head !== graph.published)
        throw new UserError(
          'BAD_USER_INPUT',
          `The graph has drafts up to version ${graph.head}. Publish or discard them first.`,
        );
      await this.store.graphs.update(graph.id, { review });
    });
  }

  discardDrafts(name: string, expectedHead: number | null | undefined, actor: string): Promise<Graph> {
    return this.withTurn(name, async (graph) => {
      await checkedHead(this.store, graph, { expectedHead, actor });
      if (graph.head === graph.published) return;
      await (await Turn.take(this.store.database, graph.id)).discardDrafts().finally(() => this.store.forget(graph.id));
    });
  }

  async deleteGraph(name: string, actor: string): Promise<void> {
    const { id } = await this.store.graphs.require(name);
    await this.runner.cancelAll(id);
    await this.turns.at(id, () => this.store.erasures.deleteGraph(id, actor));
    this.store.forget(id);
    await this.store.erasures.scrub();
  }

  async check(name?: string | null): Promise<GraphCheck[]> {
    const { graphs, database } = this.store;
    const checks: GraphCheck[] = [];
    for (const { id } of typeof name === 'string'
      ? [await graphs.require(name)]
      : await graphs.list().find(undefined, ALL))
      checks.push(await this.turns.at(id, async () => checkGraph(database.pool, await graphs.requireById(id))));
    return checks;
  }

  /** Commits wait only while the backup is written to disk, however slowly `send` then takes it. */
  backUp(send: (bytes: Bytes) => Promise<void>): Promise<void> {
    return this.spooled(async (path) => {
      await this.turns.ofAll(() =>
        pipeline(backupLines(this.store.database), createGzip({ level: 3 }), createWriteStream(path)),
      );
      await send(createReadStream(path));
    });
  }

  /** Returns how many graphs the backup had. */
  restore(bytes: Bytes, replace: boolean): Promise<number> {
    const { store } = this;
    return this.spooled(async (path) => {
      await pipeline(bytes, createWriteStream(path));
      const migrations = await verifyBackup(path);
      return this.turns.ofAll(async () => {
        const graphs = await store.graphs.list().find(undefined, ALL);
        for (const graph of replace ? [] : graphs) {
          const isUntouched =
            graph.name === SAMPLE && (await store.graphs.requireVersion(graph, graph.head)).author === SAMPLE_ACTOR;
          if (!isUntouched)
            throw new UserError(
              'GRAPH_EXISTS',
              `A restore replaces everything, and this server has the graph ${quoted(graph.name)}. To go on, give --replace.`,
            );
        }
        const count = await restoreBackup(store.database, path, migrations);
        this.runner.abandonAll();
        for (const { id } of graphs) store.forget(id);
        await store.requeue();
        return count;
      });
    });
  }

  private async withTurn(name: string, work: (graph: Graph) => Promise<void>): Promise<Graph> {
    const { graphs } = this.store;
    const { id } = await graphs.require(name);
    await this.turns.at(id, async () => work(await graphs.requireById(id)));
    return graphs.requireById(id);
  }

  private async spooled<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    const path = join(this.spool, randomUUID());
    return work(path).finally(() => rm(path, { force: true }));
  }
}
