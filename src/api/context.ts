import DataLoader from 'dataloader';
import type { Assertion, RawFact } from '../graph/extraction.js';
import type { Mentioned } from '../graph/terms.js';
import type { AnswerAudit } from '../jobs/answer-audit.js';
import type { Keeper } from '../jobs/keeper.js';
import type { Mark } from '../store/answers.js';
import type { Answerer } from '../jobs/answerer.js';
import type { Builder } from '../jobs/builder.js';
import { groupBy, upsert } from '../runtime/collections.js';
import type { SparqlEngine } from '../sparql/engine.js';
import type { Graph } from '../store/graphs.js';
import type { StoredCorrection } from '../store/corrections.js';
import { Lookups } from '../store/lookups.js';
import type { StoredQuote } from '../store/provenance.js';
import type { VersionRef } from '../store/ranged.js';
import { rawIn, type Extraction, type Source } from '../store/sources.js';
import type { BuildUsage } from '../store/spending.js';
import type { Store } from '../store/store.js';
import type { Caller } from './access/caller.js';

export interface Application {
  store: Store;
  sparql: SparqlEngine;
  builder: Builder;
  answerer: Answerer;
  keeper: Keeper;
  audit: AnswerAudit;
}

/** What is known of a request once it has been authenticated. */
export interface Visit {
  caller: Caller;
  authorization: unknown;
  requestId: string;
}

/** Made for each operation. */
export interface Context extends Application, Visit {
  /** The caller's name. */
  actor: string;
  loaders: Loaders;
}

export const contextOf = (application: Application, { caller, authorization, requestId }: Visit): Context => ({
  caller,
  authorization,
  requestId,
  actor: caller.actor,
  loaders: new Loaders(application.store),
  ...application,
});

const BATCH = { maxBatchSize: 1000 };

/** Batches what an operation reads from the database. */
export class Loaders {
  readonly source: DataLoader<string, Source>;
  readonly hasOmissions: DataLoader<string, boolean>;
  readonly graphById: DataLoader<string, Graph | null>;
  readonly graphByName: DataLoader<string, Graph | null>;
  readonly fileBytes: DataLoader<string, Uint8Array>;
  readonly usageOfBuild: DataLoader<string, BuildUsage[]>;
  readonly marksOfAnswer: DataLoader<string, Mark[]>;
  private readonly ofVersions = new Map<string, DataLoader<string, unknown>>();
  private readonly extractions = new Map<string, Promise<Extraction & { raw: (RawFact | Assertion)[] }>>();

  constructor(private readonly store: Store) {
    const each = <Value>(find: (key: string) => Promise<Value>): DataLoader<string, Value> =>
      new DataLoader((keys) => Promise.all(keys.map(find)));
    this.source = new DataLoader((ids) => store.sources.find(ids), BATCH);
    this.hasOmissions = new DataLoader((ids) => store.sources.haveOmissions(ids), BATCH);
    this.fileBytes = each((id) => store.files.bytes(id));
    // A subscription keeps its loaders, and these change under it.
    const rowsOf = <Row>(
      find: (ids: readonly string[]) => Promise<Row[]>,
      idOf: (row: Row) => string,
    ): DataLoader<string, Row[]> =>
      new DataLoader(
        async (ids) => {
          const rows = groupBy(await find(ids), idOf);
          return ids.map((id) => rows.get(id) ?? []);
        },
        { ...BATCH, cache: false },
      );
    this.usageOfBuild = rowsOf(
      (ids) => store.spending.of(ids),
      ({ buildId }) => buildId,
    );
    this.marksOfAnswer = rowsOf(
      (ids) => store.answers.marksOn(ids),
      ({ answerId }) => answerId,
    );
    this.graphById = each((id) => store.graphs.findById(id));
    this.graphByName = each((name) => store.graphs.find(name));
  }

  quotes(version: VersionRef, owner: string): Promise<StoredQuote[]> {
    return this.at('quotes', version, owner, (owners) => this.store.provenance.quotes(version, owners));
  }

  correction(version: VersionRef, key: string): Promise<StoredCorrection | undefined> {
    return this.at('correction', version, key, (keys) => this.store.corrections.byKey(version, keys));
  }

  entity(version: VersionRef, iri: string): Promise<Mentioned | undefined> {
    return this.at('entity', version, iri, async (iris) => {
      const rows = groupBy(
        await new Lookups(this.store.database, version).rows<Mentioned>('Entity', [...iris]),
        (row) => row.iri,
      );
      return iris.map((one) => rows.get(one)?.[0]);
    });
  }

  extraction(sourceId: string, position: number): Promise<Extraction & { raw: (RawFact | Assertion)[] }> {
    return upsert(this.extractions, `${sourceId} ${position}`, async () => {
      const extraction = (await this.store.sources.extraction(sourceId, position))!;
      return { ...extraction, raw: rawIn(extraction) };
    });
  }

  private at<Value>(
    what: string,
    { graphId, number }: VersionRef,
    key: string,
    find: (keys: readonly string[]) => Promise<Value[]>,
  ): Promise<Value> {
    return upsert(
      this.ofVersions,
      `${what} ${graphId} ${number}`,
      () => new DataLoader<string, unknown>(find, BATCH),
    ).load(key) as Promise<Value>;
  }
}
