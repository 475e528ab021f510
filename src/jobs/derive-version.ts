import type { Consistency } from '../construct/assemble.js';
import { asFacts, type SourcedAssertion } from '../construct/curated.js';
import { derive } from '../construct/derive.js';
import type { KnownEntity, Origin, SourcedFact, SourceRef } from '../construct/draft.js';
import type { Counsel, Decision } from '../construct/judge.js';
import type { ReadingMemory } from '../construct/reading/reader.js';
import type { Assertion, RawFact } from '../graph/extraction.js';
import { remembering } from '../inference/cached-embed.js';
import type { ChatProfile } from '../inference/chat.js';
import type { Embed } from '../inference/onnx.js';
import type { Readers } from '../inference/readers.js';
import { Ontology, type OntologyDefinition } from '../ontology/ontology.js';
import { chunks, compareText, groupBy } from '../runtime/collections.js';
import type { Progress } from '../store/builds.js';
import { changedHash } from '../store/content-hash.js';
import { pagesOf, RANGED, type RangedTable, type RowPage } from '../store/ranged.js';
import type { Source, Sources, StoredExtraction } from '../store/sources.js';
import { rowsOf } from './rows.js';

export interface DeriveRequest {
  sources: Pick<Source, 'id' | 'name' | 'terms' | 'mendRdf'>[];
  /** A definition as JSON. */
  ontology: string;
  iriPrefix: string;
  minted: number;
  model?: ChatProfile;
}

/** What the build's thread asks of the main one, which has the database and the models. */
export interface DeriveHost extends Readers {
  extractions: Sources['extractions'];
  headRows(table: RangedTable, columns: string[], after: number): Promise<RowPage>;
  add(table: RangedTable, json: string): Promise<void>;
  remove(table: RangedTable, ids: number[]): Promise<void>;
  embed: Embed;
  findReadings: ReadingMemory['find'];
  keepReadings: ReadingMemory['keep'];
  decisions(): Promise<Decision[]>;
  ask: Counsel['ask'];
  keep: Counsel['keep'];
  report(progress: Progress): Promise<void>;
}

export interface Staged {
  consistency: Consistency;
  minted: number;
  /** What the staged rows add to the head's content hash. */
  hashChange: string;
}

interface Change {
  table: RangedTable;
  added: { digest: string }[];
  removed: { id: number; digest: string }[];
}

/** Small enough that a reader never waits long behind one. */
const ROWS_PER_BATCH = 1000;
const TEXTS_PER_BATCH = 256;

/** Derives the whole graph from its stored extractions, and stages only the rows that differ from the head's. */
export async function deriveVersion(request: DeriveRequest, host: DeriveHost): Promise<Staged> {
  const headRows = async <Row>(table: RangedTable, columns: string[]): Promise<Row[]> => {
    const rows: Row[] = [];
    for await (const page of pagesOf<Row>((after) => host.headRows(table, columns, after))) rows.push(...page);
    return rows;
  };
  const decisions = new Map((await host.decisions()).map((decision) => [decision.key, decision]));
  const ontology = new Ontology(JSON.parse(request.ontology) as OntologyDefinition);
  const derived = await derive(
    await statedIn(request.sources, ontology, host),
    ontology,
    {
      previous: await headRows<KnownEntity>('Entity', RANGED.Entity),
      minted: request.minted,
      iriPrefix: request.iriPrefix,
    },
    {
      embed: embedderOf(host),
      readers: { check: host.check, queries: host.queries, rank: host.rank, terms: host.terms },
      memory: { find: host.findReadings, keep: host.keepReadings },
      counsel: { model: request.model, decisions, ask: host.ask, keep: host.keep },
      report: (stage, done, total) => host.report({ stage, done, total }),
    },
  );

  const changes: Change[] = [];
  for (const [table, rows] of rowsOf(derived, request.sources)) {
    const stored = await headRows<{ id: number; digest: string }>(table, ['digest']);
    const had = new Set(stored.map(({ digest }) => digest));
    changes.push({
      table,
      added: [...rows.values()].filter(({ digest }) => !had.has(digest)),
      removed: stored.filter(({ digest }) => !rows.has(digest)),
    });
  }
  const batches = changes.flatMap(({ table, added, removed }) => [
    ...Array.from(
      chunks(removed, ROWS_PER_BATCH),
      (rows) => () =>
        host.remove(
          table,
          rows.map(({ id }) => id),
        ),
    ),
    ...Array.from(chunks(added, ROWS_PER_BATCH), (rows) => () => host.add(table, JSON.stringify(rows))),
  ]);
  for (const [done, write] of batches.entries()) {
    await host.report({ stage: 'COMMIT', done, total: batches.length });
    await write();
  }
  const digests = (side: 'added' | 'removed'): string[] =>
    changes.flatMap((change) => change[side].map(({ digest }) => digest));
  return {
    consistency: derived.consistency,
    minted: derived.minted,
    hashChange: changedHash('0', digests('added'), digests('removed')),
  };
}

/** In the order of the sources' names, so that the graph does not depend on the order in which they came. */
async function statedIn(
  sources: DeriveRequest['sources'],
  ontology: Ontology,
  host: DeriveHost,
): Promise<{ facts: SourcedFact[]; assertions: SourcedAssertion[] }> {
  const stored: StoredExtraction[] = [];
  for (const ids of chunks(
    sources.map(({ id }) => id),
    100,
  )) {
    for (let page = await host.extractions(ids); page.length > 0;) {
      stored.push(...page);
      const { sourceId, position } = page.at(-1)!;
      page = await host.extractions(ids, { sourceId, position });
    }
  }
  const bySource = groupBy(stored, ({ sourceId }) => sourceId);
  const each = sources
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ id, name, terms, mendRdf }) => {
      const extractions = bySource.get(id) ?? [];
      const source: SourceRef = {
        id,
        name,
        isProse: extractions.some(({ model }) => model !== null),
        terms: terms ? JSON.parse(terms) : undefined,
      };
      const listed = <Item extends object>(column: 'facts' | 'assertions'): (Item & Omit<Origin, 'quote'>)[] =>
        extractions.flatMap((row) =>
          (JSON.parse(row[column]) as Item[]).map((item) => Object.assign(item, { source, extraction: row.position })),
        );
      const [facts, assertions] = [listed<RawFact>('facts'), listed<Assertion>('assertions')];
      return mendRdf ? { facts: [...facts, ...asFacts(assertions, ontology)], assertions: [] } : { facts, assertions };
    });
  return { facts: each.flatMap(({ facts }) => facts), assertions: each.flatMap(({ assertions }) => assertions) };
}

function embedderOf(host: DeriveHost): Embed {
  return remembering(async (texts) => {
    const vectors: Float32Array[] = [];
    for (const batch of chunks(texts, TEXTS_PER_BATCH)) vectors.push(...(await host.embed(batch)));
    return vectors;
  });
}
