import { groupBy } from '../runtime/collections.js';
import type { Database } from './database.js';
import type { Quote } from './generated/client.js';
import { aliveAt, within, type VersionRef } from './ranged.js';

export type { Quote as StoredQuote };

type ModelQuote = Pick<Quote, 'text' | 'start' | 'end' | 'page' | 'sourceId'> & { model: string | null };

/** The quotes behind triples and corrections. They stay in the database, and are read in batches. */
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
           WHERE "graphId" = $1 AND ${aliveAt('$2')} ORDER BY id LIMIT $4) AS found) AS each`,
      [graphId, number, owners, most],
    );
    return rows[0].quotes ?? [];
  }

  /** The keys of the triples and corrections that some sources are quoted for. */
  async quotedBy(version: VersionRef, sources: { id: string }[]): Promise<Set<string>> {
    if (sources.length === 0) return new Set();
    const { rows } = await this.database.pool.query<{ owners: string | null }>(
      `SELECT string_agg(owner, ' ') AS owners FROM "Quote"
       WHERE "graphId" = $1 AND "sourceId" = ANY($3) AND ${aliveAt('$2')}`,
      [version.graphId, version.number, sources.map(({ id }) => id)],
    );
    return new Set(rows[0].owners?.split(' '));
  }
}
