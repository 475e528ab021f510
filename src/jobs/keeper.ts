import type { Write } from './build-request.js';
import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { log } from '../runtime/log.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { backupLines, restoreBackup, verifyBackup } from '../store/backup.js';
import { checkGraph, type GraphCheck } from '../store/check.js';
import type { Graph } from '../store/graphs.js';
import { allOf } from '../store/listing.js';
import type { Store } from '../store/store.js';
import { Turn } from '../store/turn.js';
import { SAMPLE, SAMPLE_ACTOR } from './sample.js';
import type { Turns } from './turns.js';
import { checkedHead } from './version/plan.js';

type Bytes = AsyncIterable<Uint8Array>;

const PIECE_BYTES = 2 ** 20;

/** A file's stream would close the file when its reader stops early. */
async function* bytesOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(PIECE_BYTES), { position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

/** What is done to graphs as wholes: publishing, discarding, deleting, checking and backing up. */
export class Keeper {
  constructor(
    private readonly store: Store,
    private readonly turns: Turns,
  ) {}

  /** A rewrite needs room on the disk, and the store must open without it. */
  start(): Promise<void> {
    return this.store.erasures.scrub().catch((error) => log.error('Erased rows are still in the files', error));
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
    const { builds, graphs, keys } = this.store;
    const { id, name: stored } = await graphs.require(name);
    for (const build of await builds.unfinished(id)) await builds.halt(build, 'CANCELLED');
    await this.turns.at(id, () => this.store.erasures.deleteGraph(id, actor));
    this.store.forget(id);
    await keys.withdrawGrants(stored);
    await this.store.erasures.scrub();
  }

  async check(name?: string | null): Promise<GraphCheck[]> {
    const { graphs, database } = this.store;
    const checks: GraphCheck[] = [];
    for (const { id } of typeof name === 'string' ? [await graphs.require(name)] : await allOf(graphs.list()))
      checks.push(await this.turns.at(id, async () => checkGraph(database.pool, await graphs.requireById(id))));
    return checks;
  }

  /** Commits wait only while the backup is written to disk, however slowly `send` then takes it. */
  backUp(send: (bytes: Bytes) => Promise<void>): Promise<void> {
    return this.spooled(async (file) => {
      await this.turns.ofAll(() =>
        pipeline(backupLines(this.store.database), createGzip({ level: 3 }), (gzipped: Bytes) =>
          writeFile(file, gzipped),
        ),
      );
      await send(bytesOf(file));
    });
  }

  /** Returns how many graphs the backup had. */
  restore(bytes: Bytes, replace: boolean): Promise<number> {
    const { store } = this;
    return this.spooled(async (file) => {
      await writeFile(file, bytes);
      const migrations = await verifyBackup(bytesOf(file));
      return this.turns.ofAll(async () => {
        const graphs = await allOf(store.graphs.list());
        for (const graph of replace ? [] : graphs) {
          const isUntouched =
            graph.name === SAMPLE && (await store.graphs.requireVersion(graph, graph.head)).author === SAMPLE_ACTOR;
          if (!isUntouched)
            throw new UserError(
              'GRAPH_EXISTS',
              `A restore replaces everything, and this server has the graph ${quoted(graph.name)}. To go on, give --replace.`,
            );
        }
        const count = await restoreBackup(store.database, bytesOf(file), migrations);
        store.forget();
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

  /** The file has no name, so the system frees it however the process ends. */
  private async spooled<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
    const path = join(tmpdir(), `vouchgraph-${randomUUID()}`);
    const file = await open(path, 'wx+', 0o600);
    return rm(path)
      .then(() => work(file))
      .finally(() => file.close());
  }
}
