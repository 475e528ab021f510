import type { Pool } from 'pg';

/** The tables whose rows belong to a range of versions, with the columns that hold their content. */
export const RANGED = {
  Membership: ['sourceId', 'name'],
  Entity: ['iri', 'serial', 'label', 'aliases', 'types', 'formerIris', 'mentions', 'names'],
  Triple: ['key', 'subject', 'predicate', 'object', 'qualifiers', 'wordings', 'corrections'],
  Quote: ['owner', 'sourceId', 'extraction', 'text', 'start', 'end', 'page'],
  Correction: [
    'createdAt',
    'key',
    'action',
    'decidedBy',
    'actor',
    'summary',
    'violations',
    'before',
    'after',
    'candidates',
    'entities',
    'sources',
  ],
};

export type RangedTable = keyof typeof RANGED;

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

export const columnList = (columns: string[]): string => columns.map((column) => `"${column}"`).join(', ');

export interface RowPage {
  /** A JSON list, as text, so that it can pass to a thread unparsed. */
  json: string;
  /** Null when there are no more rows. */
  last: number | null;
}

const PAGE_ROWS = 2500;

/** A version's rows after an id, few enough to hold up neither the database nor the event loop. */
export async function readPage(
  pool: Pool,
  table: RangedTable,
  columns: string[],
  version: VersionRef,
  after: number,
): Promise<RowPage> {
  const { rows } = await pool.query<RowPage>(
    `SELECT coalesce(json_agg(page), '[]')::text AS json, max(id) AS last FROM (
       SELECT id, ${columnList(columns)} FROM "${table}"
       WHERE "graphId" = $1 AND id > $3 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2)
       ORDER BY id LIMIT ${PAGE_ROWS}) AS page`,
    [version.graphId, version.number, after],
  );
  return rows[0];
}

export async function* pagesOf<Row>(read: (after: number) => Promise<RowPage>): AsyncGenerator<Row[]> {
  for (let page = await read(0); page.last !== null; page = await read(page.last)) yield JSON.parse(page.json) as Row[];
}
