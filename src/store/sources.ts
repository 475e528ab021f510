import type { Database } from './database.js';
import type { Extraction, Prisma, Source } from './generated/client.js';
import type { Listing } from './listing.js';
import { within, type VersionRef } from './ranged.js';

export type SourceInfo = Omit<Source, 'bytes'>;

export type NewExtraction = Omit<Prisma.ExtractionCreateManyInput, 'sourceId'>;

export type StoredExtraction = Pick<Extraction, 'sourceId' | 'position' | 'model' | 'facts'>;

const EXTRACTIONS_PER_PAGE = 8;
const omit = { bytes: true } as const;

/** The files that were sent, and the raw facts that were taken from them. */
export class Sources {
  constructor(private readonly database: Database) {}

  ofBuild(buildId: string): Promise<SourceInfo[]> {
    return this.database.prisma.source.findMany({ where: { buildId }, omit, orderBy: { id: 'asc' } });
  }

  /** In the order of the ids. */
  async find(ids: readonly string[]): Promise<SourceInfo[]> {
    const found = await this.database.prisma.source.findMany({ where: { id: { in: [...ids] } }, omit });
    const byId = new Map(found.map((source) => [source.id, source]));
    return ids.map((id) => byId.get(id)!);
  }

  async bytes(id: string): Promise<Uint8Array> {
    return (await this.database.pool.query<{ bytes: Buffer }>('SELECT bytes FROM "Source" WHERE id = $1', [id])).rows[0]
      .bytes;
  }

  /** By name. */
  of(version: VersionRef): Listing<SourceInfo, string> {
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

  all(version: VersionRef): Promise<SourceInfo[]> {
    return this.of(version).find(undefined, 2 ** 31 - 1);
  }

  async keepExtraction(sourceId: string, extraction: NewExtraction): Promise<void> {
    await this.database.prisma.extraction.createMany({ data: { sourceId, ...extraction } });
  }

  /** A source is read from its start again when a server stopped halfway through it. */
  async clearExtractions(sourceId: string): Promise<void> {
    await this.database.prisma.extraction.deleteMany({ where: { sourceId } });
  }

  async markRead(id: string, mediaType: string, complete: boolean): Promise<void> {
    await this.database.prisma.source.updateMany({ where: { id }, data: { mediaType, complete } });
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
