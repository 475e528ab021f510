import { foldedWords, nameKey } from '../graph/words.js';
import { chunks, textsIn } from '../runtime/collections.js';
import { changedHash } from './content-hash.js';
import type { Database, Transaction } from './database.js';
import { Prisma, type Build, type Erasure, type Version } from './generated/client.js';
import type { Listing } from './listing.js';
import { columnList, RANGED, RANGED_TABLES, type RangedTable, type Stored } from './ranged.js';

export type { Erasure };

type Counts = Pick<Version, 'triples' | 'validTriples' | 'qualifiers' | 'validQualifiers'>;

/** How history is rewritten so that nothing of a source is left in it. */
export interface Purge {
  /** A row that is put in keeps its id if it has one. */
  tables: { table: RangedTable; deleted: number[]; inserted: (Omit<Stored, 'id'> & { id?: number })[] }[];
  /** What each version's hash and counts gain. */
  versions: { number: number; hash: string; counts: Counts }[];
  /** The names and values that only the source had. */
  labels: string[];
  /** The keys and IRIs of the triples and entities that some version loses. */
  references: string[];
  /** The keys of the readings that the graph still needs. */
  readings: string[];
}

const ROWS_PER_WRITE = 1000;
/** In words. */
const LONGEST_NAME = 12;

/** The one exception to immutable versions. */
export class Erasures {
  constructor(private readonly database: Database) {}

  /** Oldest first. */
  list(graphId: string): Listing<Erasure, number> {
    const { erasure } = this.database.prisma;
    return {
      find: (after, take) => erasure.findMany({ where: { graphId, id: { gt: after } }, orderBy: { id: 'asc' }, take }),
      keyOf: ({ id }) => id,
      count: () => erasure.count({ where: { graphId } }),
    };
  }

  async hasAny(): Promise<boolean> {
    return (await this.database.prisma.erasure.count()) > 0;
  }

  countSince(graphId: string, version: number): Promise<number> {
    return this.database.prisma.erasure.count({ where: { graphId, version: { gt: version } } });
  }

  /** Revisions that were sent after the build are no part of it. */
  async eraseSource(
    transaction: Transaction,
    { graphId, actor, serial }: Build,
    { source: name, reason, version }: { source: string; reason: string; version: number },
    purge: Purge,
  ): Promise<void> {
    const [{ readings }, record] = [purge, { graphId, actor, reason, version }];
    await this.rewrite(transaction, graphId, purge);
    await transaction.build.updateMany({
      where: { graphId, status: 'PAUSED', touches: { has: name } },
      data: { status: 'CANCELLED' },
    });
    await this.deleteSources(transaction, { graphId, name, build: { serial: { lt: serial } } });
    await this.deleteAnswers(transaction, graphId, purge);
    await transaction.embedding.deleteMany({ where: { graphId } });
    await transaction.$executeRaw`DELETE FROM "Reading" WHERE "graphId" = ${graphId} AND key NOT IN (SELECT unnest(${readings}::text[]))`;
    await transaction.buildProblem.deleteMany({
      where: {
        build: { graphId },
        OR: [
          { source: name },
          { source: null, build: { version: { not: record.version } } },
          { source: null, build: { version: null } },
        ],
      },
    });
    await transaction.build.updateMany({
      where: { graphId, status: { in: ['SUCCEEDED', 'FAILED', 'CANCELLED'] } },
      data: { change: null, preview: Prisma.DbNull },
    });
    await transaction.$executeRaw`UPDATE "Build" SET touches = array_remove(touches, ${name}), "removeSources" = array_remove("removeSources", ${name}),
      "extractAgain" = array_remove("extractAgain", ${name}) WHERE "graphId" = ${graphId} AND serial <= ${serial} AND ${name} = ANY(touches)`;
    await transaction.graph.update({ where: { id: graphId }, data: { epoch: { increment: 1 } } });
    await transaction.erasure.create({ data: record });
  }

  async deleteGraph(graphId: string, actor: string): Promise<void> {
    await this.database.graphRows.change(async (transaction) => {
      for (const table of [...RANGED_TABLES, 'Erasure'])
        await transaction.$executeRawUnsafe(`DELETE FROM "${table}" WHERE "graphId" = $1`, graphId);
      await this.deleteSources(transaction, { graphId });
      await transaction.graph.delete({ where: { id: graphId } });
      await transaction.erasure.create({ data: { graphId, actor, reason: '' } });
    });
  }

  /** Deleted rows stay in the database's files and its log until those are rewritten. Does that, unless it has been done. */
  async scrub(): Promise<void> {
    const { prisma, pool, embedded } = this.database;
    const pending = await prisma.erasure.findMany({ where: { scrubbedAt: null }, select: { id: true } });
    if (pending.length === 0) return;
    const { rows } = await pool.query<{ name: string }>(
      'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()',
    );
    for (const { name } of rows) await pool.query(`VACUUM FULL "${name}"`);
    // A server's log is its operator's to keep or drop.
    for (const sql of embedded ? ['SELECT pg_switch_wal()', 'CHECKPOINT', 'SELECT pg_switch_wal()', 'CHECKPOINT'] : [])
      await pool.query(sql);
    await prisma.erasure.updateMany({
      where: { id: { in: pending.map(({ id }) => id) } },
      data: { scrubbedAt: new Date() },
    });
  }

  /** With their files, and any upload of the same bytes that nothing else uses. */
  private async deleteSources(transaction: Transaction, where: Prisma.SourceWhereInput): Promise<void> {
    const sources = await transaction.source.findMany({
      where,
      select: { digest: true, text: { select: { digest: true } } },
    });
    await transaction.source.deleteMany({ where });
    const digests = sources.flatMap(({ digest, text }) => [digest, text?.digest ?? digest]);
    for (const some of chunks(digests, ROWS_PER_WRITE))
      await transaction.file.deleteMany({
        where: { digest: { in: some }, sources: { none: {} }, texts: { none: {} } },
      });
  }

  /** Those that rest on what goes, that name it, or that are still being worked on. Any total may hold an erased amount. */
  private async deleteAnswers(transaction: Transaction, graphId: string, { labels, references }: Purge): Promise<void> {
    const [exact, names] = [new Set([...labels, ...references]), new Set(labels.map(nameKey))];
    const isNamedIn = (text: string): boolean => {
      const words = foldedWords(text);
      return words.some((_, from) =>
        words
          .slice(from, from + LONGEST_NAME)
          .some((__, more) => names.has(words.slice(from, from + more + 1).join(' '))),
      );
    };
    for (let after = ''; ;) {
      const page = await transaction.answer.findMany({
        where: { graphId, id: { gt: after } },
        orderBy: { id: 'asc' },
        take: ROWS_PER_WRITE,
      });
      if (page.length === 0) return;
      const holding = page.filter(({ outcome, question, text, reason, request, topics, rounds, disagreements }) => {
        const written = [
          question,
          text,
          reason,
          ...(rounds as { answer: string; reason?: string }[][])
            .flat()
            .flatMap((verdict) => [verdict.answer, verdict.reason]),
        ];
        return (
          outcome === 'PENDING' ||
          outcome === 'COMPUTED' ||
          textsIn([request, topics, rounds, disagreements]).some((one) => exact.has(one)) ||
          written.some((one) => one && isNamedIn(one))
        );
      });
      await transaction.answer.deleteMany({ where: { id: { in: holding.map(({ id }) => id) } } });
      after = page.at(-1)!.id;
    }
  }

  private async rewrite(transaction: Transaction, graphId: string, { tables, versions }: Purge): Promise<void> {
    for (const { table, deleted, inserted } of tables) {
      const columns = columnList([
        'digest',
        'addedIn',
        'removedIn',
        ...RANGED[table],
        ...(table === 'Correction' ? ['reversal'] : []),
      ]);
      for (const ids of chunks(deleted, ROWS_PER_WRITE))
        await transaction.$executeRawUnsafe(
          `DELETE FROM "${table}" WHERE "graphId" = $1 AND id = ANY($2::int[])`,
          graphId,
          ids,
        );
      for (const rows of chunks(inserted, ROWS_PER_WRITE)) {
        const sql = `INSERT INTO "${table}" ("graphId", id, ${columns}) SELECT $1, coalesce(id, nextval(pg_get_serial_sequence('"${table}"', 'id'))), ${columns}
          FROM json_populate_recordset(NULL::"${table}", $2::text::json)`;
        await transaction.$executeRawUnsafe(sql, graphId, JSON.stringify(rows));
      }
    }
    for (const { number, hash, counts } of versions) {
      const where = { graphId_number: { graphId, number } };
      const { contentHash } = await transaction.version.findUniqueOrThrow({ where });
      const increments = Object.fromEntries(Object.entries(counts).map(([count, increment]) => [count, { increment }]));
      await transaction.version.update({
        where,
        data: { ...increments, contentHash: changedHash(contentHash, [hash], []) },
      });
    }
  }
}
