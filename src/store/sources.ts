import { UNREAD, type Assertion, type HeldOut, type RawFact } from '../graph/extraction.js';
import type { Database, Transaction } from './database.js';
import { keepFile, type GivenFile } from './files.js';
import type { Build, Extraction, Prisma, Source } from './generated/client.js';
import { allOf, type Listing } from './listing.js';
import { Lookups } from './lookups.js';
import { aliveAt, within, type VersionRef } from './ranged.js';

export type { Extraction, Source };

export type NewExtraction = Omit<Prisma.ExtractionCreateManyInput, 'sourceId'>;

export type StoredExtraction = Pick<Extraction, 'sourceId' | 'position' | 'model' | 'facts' | 'assertions'>;

export type StoredHeldOut = HeldOut & { sourceId: string; rank: number };

const EXTRACTIONS_PER_PAGE = 8;

/** An extraction has facts or assertions, and never both. */
export const rawIn = ({ facts, assertions }: Extraction): (RawFact | Assertion)[] =>
  JSON.parse(facts === '[]' ? assertions : facts);

export type NewSource = GivenFile & { mendRdf?: boolean };

export async function keepSource(
  transaction: Transaction,
  { id: buildId, graphId }: Build,
  source: NewSource,
): Promise<void> {
  const { fileId, digest } = 'bytes' in source ? await keepFile(transaction, [source.bytes]) : source;
  await transaction.source.createMany({
    data: { graphId, buildId, name: source.name, mendRdf: source.mendRdf, fileId, digest },
  });
}

/** The files that were sent, and the raw facts that were taken from them. */
export class Sources {
  constructor(private readonly database: Database) {}

  ofBuild(buildId: string): Promise<Source[]> {
    return this.database.prisma.source.findMany({ where: { buildId }, orderBy: { id: 'asc' } });
  }

  /** In the order of the ids. */
  async find(ids: readonly string[]): Promise<Source[]> {
    const found = await this.database.prisma.source.findMany({ where: { id: { in: [...ids] } } });
    const byId = new Map(found.map((source) => [source.id, source]));
    return ids.map((id) => byId.get(id)!);
  }

  /** By name. */
  of(version: VersionRef): Listing<Source, string> {
    const { membership } = this.database.prisma;
    return {
      find: async (after, take) => {
        const where = { ...within(version), name: { gt: after } };
        return this.find(
          (await membership.findMany({ where, orderBy: { name: 'asc' }, take })).map(({ sourceId }) => sourceId),
        );
      },
      keyOf: ({ name }) => name,
      count: () => membership.count({ where: within(version) }),
    };
  }

  all(version: VersionRef): Promise<Source[]> {
    return allOf(this.of(version));
  }

  /** Those of a version that have one of some names. */
  async named(version: VersionRef, names: string[]): Promise<Source[]> {
    const rows = await new Lookups(this.database, version).rows<{ sourceId: string }>('Membership', names);
    return this.find(rows.map(({ sourceId }) => sourceId));
  }

  /** In the order of the ids. */
  async haveOmissions(ids: readonly string[]): Promise<boolean[]> {
    const { rows } = await this.database.pool.query<{ id: string }>(
      `SELECT id FROM "Source" WHERE id = ANY($1) AND ("buildId", name) IN (
         SELECT "buildId", source FROM "BuildProblem" WHERE code IN ('BAD_ROW', 'NO_TEXT_LAYER', 'LEFT_OUT'))`,
      [ids],
    );
    const found = new Set(rows.map(({ id }) => id));
    return ids.map((id) => found.has(id));
  }

  /** Those whose last revision, up to a version's time, was left out or lost some of its rows or pages. */
  async countUnread({ graphId, number }: VersionRef, names?: string[]): Promise<number> {
    const { rows } = await this.database.pool.query<{ count: number }>(
      `WITH ended AS (
         SELECT id, serial, touches FROM "Build"
         WHERE "graphId" = $1 AND status IN ('SUCCEEDED', 'FAILED') AND NOT "dryRun" AND cardinality(touches) > 0
           AND coalesce(version <= $2, "createdAt" < (SELECT min("createdAt") FROM "Version" WHERE "graphId" = $1 AND number > $2), true))
       SELECT count(DISTINCT name)::int FROM (
         SELECT name FROM "Source" JOIN ended ON ended.id = "buildId"
         WHERE NOT complete AND NOT EXISTS (SELECT FROM ended AS later WHERE later.serial > ended.serial AND name = ANY(later.touches))
         UNION ALL
         SELECT "Source".name FROM "Membership" JOIN "Source" ON "Source".id = "sourceId"
         WHERE "Membership"."graphId" = $1 AND ${aliveAt('$2')} AND (NOT complete OR ("buildId", "Source".name) IN (
           SELECT "buildId", source FROM "BuildProblem" JOIN ended ON ended.id = "buildId" WHERE code = ANY($4)))) AS unread
       WHERE $3::text[] IS NULL OR name = ANY($3)`,
      [graphId, number, names ?? null, UNREAD],
    );
    return rows[0].count;
  }

  /** Every revision that was sent to a graph before a build. */
  revisions(graphId: string, serial: number): Promise<Source[]> {
    return this.database.prisma.source.findMany({ where: { graphId, build: { serial: { lt: serial } } } });
  }

  async hasRevision(graphId: string, name: string): Promise<boolean> {
    return (await this.database.prisma.source.findFirst({ where: { graphId, name } })) !== null;
  }

  countExtractions(sourceIds: string[]): Promise<number> {
    return this.database.prisma.extraction.count({ where: { sourceId: { in: sourceIds } } });
  }

  /** Prisma joins the lookups of one tick into one query. */
  extraction(sourceId: string, position: number): Promise<Extraction | null> {
    return this.database.prisma.extraction.findUnique({ where: { sourceId_position: { sourceId, position } } });
  }

  /** By source name, and then in the order of the text. */
  heldOut({ graphId, number }: VersionRef, name: string | null): Listing<StoredHeldOut, number> {
    const from = `FROM "Membership" JOIN "Extraction" USING ("sourceId"), jsonb_array_elements("heldOut") WITH ORDINALITY AS items(item, place)
      WHERE "graphId" = $1 AND ${aliveAt('$2')} AND ($3::text IS NULL OR name = $3)`;
    const query = async <Row extends object>(sql: string, ...more: number[]): Promise<Row[]> =>
      (await this.database.pool.query<Row>(sql, [graphId, number, name, ...more])).rows;
    return {
      find: async (after = 0, take) => {
        const sql = `SELECT "sourceId", item ${from} ORDER BY name, position, place OFFSET $4 LIMIT $5`;
        const rows = await query<{ sourceId: string; item: HeldOut }>(sql, Math.max(0, Math.trunc(after)), take);
        return rows.map(({ sourceId, item }, at) => ({ ...item, sourceId, rank: after + at + 1 }));
      },
      keyOf: ({ rank }) => rank,
      count: async () => (await query<{ count: number }>(`SELECT count(*)::int ${from}`))[0].count,
    };
  }

  async keepExtraction(sourceId: string, extraction: NewExtraction): Promise<void> {
    await this.database.requireRoom();
    await this.database.prisma.extraction.createMany({ data: { sourceId, ...extraction }, skipDuplicates: true });
  }

  /** A source is read from its start again when a server stopped halfway through it. */
  async clearExtractions(sourceId: string): Promise<void> {
    await this.database.prisma.extraction.deleteMany({ where: { sourceId } });
  }

  async update(id: string, data: Partial<Pick<Source, 'mediaType' | 'complete' | 'terms' | 'textId'>>): Promise<void> {
    await this.database.prisma.source.updateMany({ where: { id }, data });
  }

  /** For a revision that repeats the one the graph has. */
  async discard(id: string): Promise<void> {
    await this.database.prisma.source.deleteMany({ where: { id } });
  }

  /** The next few extractions of some sources. Empty when there are no more. */
  async extractions(
    sourceIds: string[],
    after?: Pick<StoredExtraction, 'sourceId' | 'position'>,
  ): Promise<StoredExtraction[]> {
    const { rows } = await this.database.pool.query<StoredExtraction>(
      `SELECT "sourceId", position, model, facts, assertions FROM "Extraction"
       WHERE "sourceId" = ANY($1) AND ("sourceId", position) > ($2, $3)
       ORDER BY "sourceId", position LIMIT ${EXTRACTIONS_PER_PAGE}`,
      [sourceIds, after?.sourceId ?? '', after?.position ?? 0],
    );
    return rows;
  }
}
