import DataLoader from 'dataloader';
import type { Answerer } from '../jobs/answerer.js';
import type { BuildRunner } from '../jobs/build-runner.js';
import type { Builder } from '../jobs/builder.js';
import { groupBy, upsert } from '../runtime/collections.js';
import type { SparqlEngine } from '../sparql/engine.js';
import type { Graph } from '../store/graphs.js';
import type { StoredCorrection, StoredQuote } from '../store/provenance.js';
import type { VersionRef } from '../store/ranged.js';
import type { Source } from '../store/sources.js';
import type { BuildUsage } from '../store/spending.js';
import type { Store } from '../store/store.js';

export interface Application {
  store: Store;
  sparql: SparqlEngine;
  builder: Builder;
  runner: BuildRunner;
  answerer: Answerer;
}

/** Made for each operation. */
export interface Context extends Application {
  /** Who is calling. */
  actor: string;
  loaders: Loaders;
}

export const contextOf = (application: Application, actor: string): Context => ({
  ...application,
  actor,
  loaders: new Loaders(application.store),
});

const BATCH = { maxBatchSize: 1000 };

/** Batches what an operation reads from the database. */
export class Loaders {
  readonly source: DataLoader<string, Source>;
  readonly graphById: DataLoader<string, Graph | null>;
  readonly graphByName: DataLoader<string, Graph | null>;
  readonly fileBytes: DataLoader<string, Uint8Array>;
  readonly usageOfBuild: DataLoader<string, BuildUsage[]>;
  private readonly quoteLoaders = new Map<string, DataLoader<string, StoredQuote[]>>();
  private readonly correctionLoaders = new Map<string, DataLoader<string, StoredCorrection>>();

  constructor(private readonly store: Store) {
    const each = <Value>(find: (key: string) => Promise<Value>): DataLoader<string, Value> =>
      new DataLoader((keys) => Promise.all(keys.map(find)));
    this.source = new DataLoader((ids) => store.sources.find(ids), BATCH);
    this.fileBytes = each((id) => store.files.bytes(id));
    // A subscription keeps its loaders, and a build goes on spending.
    this.usageOfBuild = new DataLoader(
      async (ids) => {
        const rows = groupBy(await store.spending.of(ids), ({ buildId }) => buildId);
        return ids.map((id) => rows.get(id) ?? []);
      },
      { ...BATCH, cache: false },
    );
    this.graphById = each((id) => store.graphs.findById(id));
    this.graphByName = each((name) => store.graphs.find(name));
  }

  quotes(version: VersionRef, owner: string): Promise<StoredQuote[]> {
    const create = (): DataLoader<string, StoredQuote[]> =>
      new DataLoader((owners) => this.store.provenance.quotes(version, owners), BATCH);
    return upsert(this.quoteLoaders, `${version.graphId} ${version.number}`, create).load(owner);
  }

  correction(version: VersionRef, key: string): Promise<StoredCorrection> {
    const create = (): DataLoader<string, StoredCorrection> =>
      new DataLoader((keys) => this.store.provenance.correctionsByKey(version, keys), BATCH);
    return upsert(this.correctionLoaders, `${version.graphId} ${version.number}`, create).load(key);
  }
}
