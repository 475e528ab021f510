import type { HeldOut } from '../graph/extraction.js';
import { digest } from '../runtime/digest.js';
import type { NamedFile } from '../runtime/text-file.js';
import type { Database, Transaction } from './database.js';
import type { Build, Extraction, Prisma, Source } from './generated/client.js';
import type { Listing } from './listing.js';
import { within, type VersionRef } from './ranged.js';

export type { Source };

export type NewExtraction = Omit<Prisma.ExtractionCreateManyInput, 'sourceId'>;

export type StoredExtraction = Pick<Extraction, 'sourceId' | 'position' | 'model' | 'facts'>;

export type StoredHeldOut = HeldOut & { sourceId: string; rank: number };

const EXTRACTIONS_PER_PAGE = 8;
const PIECE_BYTES = 512 * 1024;

export async function keepSource(
  transaction: Transaction,
  { id: buildId, graphId }: Build,
  { name, bytes }: NamedFile,
): Promise<void> {
  const { id: sourceId } = await transaction.source.create({ data: { graphId, buildId, name, digest: digest(bytes) } });
  for (let position = 0; position * PIECE_BYTES < bytes.length; position++) {
    const piece = new Uint8Array(bytes.subarray(position * PIECE_BYTES, (position + 1) * PIECE_BYTES));
    await transaction.sourcePiece.createMany({ data: { sourceId, position, bytes: piece } });
  }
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

  async bytes(sourceId: string): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    for (;;) {
      const where = { sourceId_position: { sourceId, position: pieces.length } };
      const piece = await this.database.prisma.sourcePiece.findUnique({ where });
      if (!piece) return Buffer.concat(pieces);
      pieces.push(piece.bytes);
    }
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
    return this.of(version).find(undefined, 2 ** 31 - 1);
  }

  /** By source name, and then in the order of the text. */
  heldOut({ graphId, number }: VersionRef, name: string | null): Listing<StoredHeldOut, number> {
    const from = `FROM "Membership" JOIN "Extraction" USING ("sourceId"), jsonb_array_elements("heldOut") WITH ORDINALITY AS items(item, place)
      WHERE "graphId" = $1 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2) AND ($3::text IS NULL OR name = $3)`;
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
    await this.database.prisma.extraction.createMany({ data: { sourceId, ...extraction } });
  }

  /** A source is read from its start again when a server stopped halfway through it. */
  async clearExtractions(sourceId: string): Promise<void> {
    await this.database.prisma.extraction.deleteMany({ where: { sourceId } });
  }

  async markRead(id: string, mediaType: string, complete: boolean, terms?: string): Promise<void> {
    await this.database.prisma.source.updateMany({ where: { id }, data: { mediaType, complete, terms } });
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
      `SELECT "sourceId", position, model, facts FROM "Extraction"
       WHERE "sourceId" = ANY($1) AND ("sourceId", position) > ($2, $3)
       ORDER BY "sourceId", position LIMIT ${EXTRACTIONS_PER_PAGE}`,
      [sourceIds, after?.sourceId ?? '', after?.position ?? 0],
    );
    return rows;
  }
}
