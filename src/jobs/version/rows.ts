import type { Consistency, Stated } from '../../construct/assemble.js';
import type { Recorded } from '../../construct/corrections.js';
import type { KnownEntity, Origin } from '../../construct/draft.js';
import type { Decision } from '../../graph/decision.js';
import { chunks, unique } from '../../runtime/collections.js';
import type { Progress } from '../../store/builds.js';
import { changedHash } from '../../store/content-hash.js';
import { lookupKeys } from '../../store/lookups.js';
import { rowDigest, type RangedTable, type Stored } from '../../store/ranged.js';

export interface Row {
  digest: string;
  key?: string;
}

export interface TableChange {
  table: RangedTable;
  added: Row[];
  removed: Pick<Stored, 'id' | 'digest'>[];
}

/** What a new version is, once its rows are staged. */
export interface Staged {
  consistency: Consistency;
  minted: number;
  /** What the staged rows add to the head's content hash. Undefined if there are none. */
  hashChange?: string;
}

export interface Stage {
  add(table: RangedTable, json: string): Promise<void>;
  remove(table: RangedTable, ids: number[]): Promise<void>;
  report(progress: Progress): Promise<void>;
}

export const entityRow = (entity: KnownEntity): object =>
  Object.assign(entity, { keys: lookupKeys([entity.label, ...entity.aliases, ...entity.formerIris]) });

export const decisionRow = (body: Decision): object => ({ key: body.key, body });

export const membershipRow = ({ id, name }: { id: string; name: string }): object => ({ sourceId: id, name });

const quoteRows = (owner: string, facts: Origin[]): object[] =>
  facts.map(({ source, extraction, item, alignment, quote }) => ({
    owner,
    sourceId: source.id,
    extraction,
    item,
    alignment,
    ...quote,
  }));

export const quotesOf = (triples: Stated[], corrections: Recorded[] = []): object[] => [
  ...triples.flatMap(({ triple, facts }) => quoteRows(triple.key, facts)),
  ...corrections.flatMap(({ correction, facts }) => quoteRows(correction.key, facts)),
];

export const correctionRow = ({ correction, facts, sources }: Recorded): object => ({
  ...correction,
  createdAt: new Date(),
  entities: unique(
    [correction.before, correction.after].flatMap((state) => state?.entities.map(({ iri }) => iri) ?? []),
  ),
  sources: sources ?? unique(facts.map(({ source }) => source.name)),
  rules: unique(correction.violations.map(({ rule }) => rule)),
});

/** What makes some stored rows into others. A correction is a record of when it was made, so it stays for as long as its key does. */
export function changeOf(table: RangedTable, stored: (Row & { id: number })[], wanted: object[]): TableChange {
  const identityOf = (row: Row): string => (table === 'Correction' ? row.key! : row.digest);
  const rows = new Map<string, Row>();
  for (const content of wanted) {
    const row = Object.assign(content, { digest: rowDigest(table, content) });
    rows.set(identityOf(row), row);
  }
  const had = new Set(stored.map(identityOf));
  return {
    table,
    added: [...rows.values()].filter((row) => !had.has(identityOf(row))),
    removed: stored.filter((row) => !rows.has(identityOf(row))),
  };
}

/** Small enough that a reader never waits long behind one. */
const ROWS_PER_BATCH = 1000;

/** Writes changes beyond the head, and returns what they add to its hash. */
export async function stage(changes: TableChange[], to: Stage): Promise<string | undefined> {
  const batches = changes.flatMap(({ table, added, removed }) => [
    ...Array.from(
      chunks(
        removed.map(({ id }) => id),
        ROWS_PER_BATCH,
      ),
      (ids) => () => to.remove(table, ids),
    ),
    ...Array.from(chunks(added, ROWS_PER_BATCH), (rows) => () => to.add(table, JSON.stringify(rows))),
  ]);
  for (const [done, write] of batches.entries()) {
    await to.report({ stage: 'COMMIT', done, total: batches.length });
    await write();
  }
  const digests = (side: 'added' | 'removed'): string[] =>
    changes.flatMap((change) => change[side].map(({ digest }) => digest));
  return batches.length > 0 ? changedHash('0', digests('added'), digests('removed')) : undefined;
}
