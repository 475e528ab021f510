import { setImmediate } from 'node:timers/promises';
import { digest } from '../runtime/digest.js';
import type { Queryable } from './database.js';

/** The tables whose rows belong to a range of versions, with the columns that hold their content. */
export const RANGED = {
  Membership: ['sourceId', 'name'],
  Decision: ['key', 'body'],
  Entity: [
    'iri',
    'serial',
    'label',
    'aliases',
    'types',
    'formerIris',
    'origins',
    'mentions',
    'tallies',
    'names',
    'degree',
    'isDescribed',
    'isHidden',
    'keys',
  ],
  Triple: ['key', 'subject', 'predicate', 'object', 'qualifiers', 'wordings', 'corrections', 'edits', 'isHidden'],
  Quote: ['owner', 'sourceId', 'extraction', 'item', 'alignment', 'text', 'start', 'end', 'page'],
  Correction: [
    'createdAt',
    'key',
    'action',
    'decidedBy',
    'actor',
    'reason',
    'summary',
    'violations',
    'before',
    'after',
    'candidates',
    'basis',
    'entities',
    'sources',
    'rules',
  ],
};

export type RangedTable = keyof typeof RANGED;

export const RANGED_TABLES = Object.keys(RANGED) as RangedTable[];

/** What every ranged row has beside its content. */
export interface Stored {
  id: number;
  digest: string;
  addedIn: number;
  removedIn: number | null;
}

export const STORED = ['digest', 'addedIn', 'removedIn'];

/** As it is after a trip through the database, which orders keys in its own way and has no `undefined`. */
function canonical(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.some((item) => typeof item === 'object') ? value.map(canonical) : value;
  const record = value as Record<string, unknown>;
  return Object.keys(record)
    .sort()
    .flatMap((key) => (record[key] === undefined ? [] : [key, canonical(record[key])]));
}

/** Equal for rows with equal content. */
export function rowDigest(table: RangedTable, row: object): string {
  const record = row as Record<string, unknown>;
  return digest(
    RANGED[table].map((column) =>
      column === 'createdAt' ? new Date(record[column] as string).getTime() : canonical(record[column]),
    ),
  );
}

export interface VersionRef {
  graphId: string;
  number: number;
}

interface Range {
  graphId: string;
  addedIn: { lte: number };
  OR: { removedIn: null | { gt: number } }[];
}

/** Prisma's filter for the rows of one version. */
export const within = ({ graphId, number }: VersionRef): Range => ({
  graphId,
  addedIn: { lte: number },
  OR: [{ removedIn: null }, { removedIn: { gt: number } }],
});

/** The same in SQL, for the version in a parameter. */
export const aliveAt = (version: string, row = ''): string =>
  `(${row}"addedIn" <= ${version} AND (${row}"removedIn" IS NULL OR ${row}"removedIn" > ${version}))`;

export const columnList = (columns: string[]): string => columns.map((column) => `"${column}"`).join(', ');

/** PGlite gathers no statistics by itself, and plans badly without them. These columns hold no text of users'. */
export const analysis = (table: RangedTable): string => `ANALYZE "${table}" ("graphId", id, "addedIn", "removedIn")`;

export interface RowPage {
  /** A JSON list, as text, so that it can pass to a thread unparsed. */
  json: string;
  /** Null when there are no more rows. */
  last: number | null;
}

/** The rows of a version, or without a number those of all versions. `isShown` leaves out the hidden ones. */
export interface Selection {
  graphId: string;
  number?: number;
  isShown?: boolean;
  /** Only those that came after this version. */
  since?: number;
}

const PAGE_ROWS = 2500;

/** Rows after an id, few enough to hold up neither the database nor the event loop. */
export async function readPage(
  pool: Queryable,
  table: RangedTable,
  columns: string[],
  { graphId, number, isShown, since = -1 }: Selection,
  after: number,
): Promise<RowPage> {
  // The page is cut before it is filtered. Otherwise the planner, which expects few rows to pass, sorts the graph for each.
  const { rows } = await pool.query<RowPage>(
    `SELECT coalesce(json_agg(found) FILTER (WHERE cut."addedIn" > $4 AND ($2::int IS NULL OR ${aliveAt('$2', 'cut.')}) ${isShown ? 'AND cut."isHidden" IS NULL' : ''}), '[]')::text AS json, max(cut.id) AS last
     FROM (SELECT * FROM "${table}" WHERE "graphId" = $1 AND id > $3 ORDER BY id LIMIT ${PAGE_ROWS}) AS cut,
       LATERAL (SELECT id, ${columnList(columns)}) AS found`,
    [graphId, number, after, since],
  );
  return rows[0];
}

/** One column of the rows that have gone since an earlier version, and an id before those of all that have come. */
export async function changesSince(
  pool: Queryable,
  table: RangedTable,
  column: string,
  { graphId, number }: VersionRef,
  since: number,
): Promise<{ gone: string[]; after: number }> {
  const { rows } = await pool.query<{ gone: string[]; after: number }>(
    `SELECT (SELECT coalesce(json_agg("${column}"), '[]') FROM "${table}" WHERE "graphId" = $1 AND "removedIn" > $3 AND "removedIn" <= $2 AND "addedIn" <= $3) AS gone,
       (SELECT coalesce(min(id) - 1, ${2 ** 31 - 1}) FROM (SELECT id FROM "${table}" WHERE "graphId" = $1 AND "addedIn" > $3 AND "addedIn" <= $2 OFFSET 0) AS come) AS after`,
    [graphId, number, since],
  );
  return rows[0];
}

/** The database reads the next page while this one is in use. */
export async function* pagesOf<Row>(read: (after: number) => Promise<RowPage>): AsyncGenerator<Row[]> {
  for (let page = await read(0); page.last !== null;) {
    const next = read(page.last);
    next.catch(() => {});
    // The query goes out only once its connection has been handed over.
    await setImmediate();
    yield JSON.parse(page.json) as Row[];
    page = await next;
  }
}

export async function allRows<Row>(read: (after: number) => Promise<RowPage>): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const page of pagesOf<Row>(read)) rows.push(...page);
  return rows;
}
