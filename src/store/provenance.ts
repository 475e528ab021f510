import type { Correction } from '../graph/correction.js';
import { groupBy } from '../runtime/collections.js';
import type { Database } from './database.js';
import type { Correction as CorrectionRow, Prisma, Quote } from './generated/client.js';
import type { Graph } from './graphs.js';
import type { Listing } from './listing.js';
import { within, type VersionRef } from './ranged.js';

export type { Quote as StoredQuote };

type ModelQuote = Pick<Quote, 'text' | 'start' | 'end' | 'page' | 'sourceId'> & { model: string | null };

export type StoredCorrection = Correction &
  Pick<CorrectionRow, 'id' | 'graphId' | 'addedIn' | 'removedIn' | 'createdAt'>;

export interface CorrectionFilter {
  version?: number;
  action?: string;
  decidedBy?: string;
  status?: 'ACTIVE' | 'LAPSED';
  /** Any of these IRIs. */
  entities?: string[];
  source?: string;
  since?: Date;
  until?: Date;
}

const asStored = (rows: CorrectionRow[]): StoredCorrection[] => rows as unknown as StoredCorrection[];

/** Why the graph says what it says: quotes and corrections. They stay in the database, and are read in batches. */
export class Provenance {
  constructor(private readonly database: Database) {}

  /** For each triple or correction, its quotes at a version. */
  async quotes(version: VersionRef, owners: readonly string[]): Promise<Quote[][]> {
    const where = { ...within(version), owner: { in: [...owners] } };
    const byOwner = groupBy(await this.database.prisma.quote.findMany({ where }), ({ owner }) => owner);
    return owners.map((owner) => byOwner.get(owner)?.sort((a, b) => a.id - b.id) ?? []);
  }

  /** For an export: the first few quotes of each, with the chat model that read them. */
  async quotesWithModels({ graphId, number }: VersionRef, owners: string[], most: number): Promise<ModelQuote[][]> {
    const { rows } = await this.database.pool.query<{ quotes: ModelQuote[][] | null }>(
      `SELECT json_agg(quotes ORDER BY at) AS quotes FROM unnest($3::text[]) WITH ORDINALITY AS owners(wanted, at), LATERAL (
         SELECT coalesce(json_agg(found), '[]') AS quotes FROM (
           SELECT text, start, "end", page, "sourceId",
             (SELECT model FROM "Extraction" WHERE "sourceId" = "Quote"."sourceId" AND position = extraction)
           FROM (SELECT * FROM "Quote" WHERE owner = wanted OFFSET 0) AS "Quote"
           WHERE "graphId" = $1 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2) ORDER BY id LIMIT $4) AS found) AS each`,
      [graphId, number, owners, most],
    );
    return rows[0].quotes ?? [];
  }

  /** The keys of the triples and corrections that a source is quoted for. */
  async quotedBy(version: VersionRef, name: string): Promise<Set<string>> {
    const source = await this.database.prisma.membership.findFirst({ where: { ...within(version), name } });
    const { rows } = await this.database.pool.query<{ owners: string | null }>(
      `SELECT string_agg(owner, ' ') AS owners FROM "Quote"
       WHERE "graphId" = $1 AND "sourceId" = $3 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2)`,
      [version.graphId, version.number, source?.sourceId],
    );
    return new Set(rows[0].owners?.split(' '));
  }

  async correctionsByKey(version: VersionRef, keys: readonly string[]): Promise<StoredCorrection[]> {
    const rows = await this.database.prisma.correction.findMany({
      where: { ...within(version), key: { in: [...keys] } },
    });
    const byKey = new Map(asStored(rows).map((correction) => [correction.key, correction]));
    return keys.map((key) => byKey.get(key)!);
  }

  /** Prisma joins the lookups of one tick into one query. */
  async correction({ id: graphId, head }: Graph, id: number): Promise<StoredCorrection | null> {
    const row = await this.database.prisma.correction.findUnique({ where: { graphId_id: { graphId, id } } });
    return row && row.addedIn <= head ? asStored([row])[0] : null;
  }

  /** Oldest first, so that new corrections never shift a page. */
  corrections({ id: graphId, head }: Graph, filter: CorrectionFilter): Listing<StoredCorrection, number> {
    const { correction } = this.database.prisma;
    const where: Prisma.CorrectionWhereInput = {
      graphId,
      addedIn: { lte: head, equals: filter.version },
      action: filter.action,
      decidedBy: filter.decidedBy,
      createdAt: { gte: filter.since, lte: filter.until },
      ...(filter.entities && { entities: { hasSome: filter.entities } }),
      ...(filter.source !== undefined && { sources: { has: filter.source } }),
      ...(filter.status === 'ACTIVE' && { OR: within({ graphId, number: head }).OR }),
      ...(filter.status === 'LAPSED' && { removedIn: { lte: head } }),
    };
    return {
      find: async (after, take) =>
        asStored(await correction.findMany({ where: { ...where, id: { gt: after } }, orderBy: { id: 'asc' }, take })),
      keyOf: ({ id }) => id,
      count: () => correction.count({ where }),
    };
  }
}
