import type { Correction } from '../graph/correction.js';
import { perTick } from '../runtime/per-tick.js';
import type { Database, Transaction } from './database.js';
import { Prisma, type Correction as CorrectionRow } from './generated/client.js';
import type { Graph } from './graphs.js';
import type { Listing } from './listing.js';
import { within, type VersionRef } from './ranged.js';
import type { Signals } from './signals.js';

export interface Reversal {
  actor: string;
  reason: string;
}

export type StoredCorrection = Correction &
  Pick<CorrectionRow, 'id' | 'digest' | 'graphId' | 'addedIn' | 'removedIn' | 'createdAt' | 'sources' | 'entities'> & {
    reversal: Reversal | null;
  };

export type CorrectionStatus = 'ACTIVE' | 'REVERTED' | 'LAPSED';

export interface CorrectionFilter {
  version?: number;
  action?: string;
  decidedBy?: string;
  actor?: string;
  rule?: string;
  status?: CorrectionStatus;
  /** Any of these IRIs. */
  entities?: string[];
  source?: string;
  since?: Date;
  until?: Date;
}

/** A removal beyond the head belongs to a commit in progress. */
export const statusOf = ({ removedIn, reversal }: StoredCorrection, head: number): CorrectionStatus =>
  removedIn === null || removedIn > head ? 'ACTIVE' : reversal ? 'REVERTED' : 'LAPSED';

const STATUS = `CASE WHEN "removedIn" IS NULL OR "removedIn" > $2 THEN 'ACTIVE' WHEN reversal IS NULL THEN 'LAPSED' ELSE 'REVERTED' END`;

/** What corrections are counted by, in SQL. One with two rules or sources counts for each. */
export const GROUPINGS = {
  RULE: 'unnest(rules)',
  ACTION: 'action',
  DECIDER: '"decidedBy"',
  ACTOR: 'actor',
  SOURCE: 'unnest(sources)',
  STATUS,
};

const CONDITIONS: Record<keyof CorrectionFilter, (value: string) => string> = {
  version: (value) => `"addedIn" = ${value}`,
  action: (value) => `action = ${value}`,
  decidedBy: (value) => `"decidedBy" = ${value}`,
  actor: (value) => `actor = ${value}`,
  rule: (value) => `${value} = ANY(rules)`,
  status: (value) => `${STATUS} = ${value}`,
  entities: (value) => `entities && ${value}::text[]`,
  source: (value) => `${value} = ANY(sources)`,
  since: (value) => `"createdAt" >= ${value}`,
  until: (value) => `"createdAt" <= ${value}`,
};

/** Where a follower has got to: within a version, the corrections that it ended come before those that it made. */
export type Position = [version: number, isMade: number, id: number];

export interface CorrectionEvent {
  position: Position;
  correction: StoredCorrection;
}

const EVENTS_PER_READ = 500;

/** The audit trail. */
export class Corrections {
  private readonly shared = perTick<CorrectionEvent[] | undefined>();

  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
  ) {}

  async byKey(version: VersionRef, keys: readonly string[]): Promise<(StoredCorrection | undefined)[]> {
    const rows = await this.database.prisma.correction.findMany({
      where: { ...within(version), key: { in: [...keys] } },
    });
    const byKey = new Map(rows.map((row) => [row.key, row as unknown as StoredCorrection]));
    return keys.map((key) => byKey.get(key));
  }

  /** Prisma joins the lookups of one tick into one query. */
  async find({ id: graphId, head }: Graph, id: number): Promise<StoredCorrection | null> {
    const row = await this.database.prisma.correction.findUnique({ where: { graphId_id: { graphId, id } } });
    return row && row.addedIn <= head ? (row as unknown as StoredCorrection) : null;
  }

  /** By id, so that new corrections never shift a page. */
  list(
    graph: Pick<Graph, 'id' | 'head'>,
    filter: CorrectionFilter,
    isNewestFirst = false,
  ): Listing<StoredCorrection, number> {
    const [beyond, order, start] = isNewestFirst ? ['<', 'DESC', 2 ** 31 - 1] : ['>', 'ASC', 0];
    return {
      find: (after = start, take) =>
        this.select(graph, filter, '*', `AND id ${beyond} ${after} ORDER BY id ${order} LIMIT ${take}`),
      keyOf: ({ id }) => id,
      count: async () => (await this.select<{ count: number }>(graph, filter, 'count(*)::int'))[0].count,
    };
  }

  /** The most frequent first. */
  counts(
    graph: Graph,
    filter: CorrectionFilter,
    by: keyof typeof GROUPINGS,
  ): Promise<{ value: string; count: number }[]> {
    return this.select(graph, filter, `${GROUPINGS[by]} AS value, count(*)::int`, 'GROUP BY 1 ORDER BY 2 DESC, 1');
  }

  /** The corrections that versions made or ended after a position, and then live ones, for as long as the graph exists. */
  follow(
    graphId: string,
    filter: CorrectionFilter,
    after: Position = [0, 0, 0],
  ): AsyncIterableIterator<CorrectionEvent> {
    return this.signals.follow(graphId, async () => {
      const events = await this.shared(JSON.stringify([graphId, filter, after]), () =>
        this.eventsAfter(after, graphId, filter),
      );
      if (!events) return { events: [], ended: true };
      after = events.at(-1)?.position ?? after;
      return { events, ended: false, hasMore: events.length === EVENTS_PER_READ };
    });
  }

  async markReverted(
    transaction: Transaction,
    { graphId, number }: VersionRef,
    ids: number[],
    reversal: Reversal,
  ): Promise<void> {
    await transaction.correction.updateMany({
      where: { graphId, id: { in: ids }, removedIn: number },
      data: { reversal: reversal as unknown as Prisma.JsonObject },
    });
  }

  private async eventsAfter(
    after: Position,
    graphId: string,
    filter: CorrectionFilter,
  ): Promise<CorrectionEvent[] | undefined> {
    const graph = await this.database.prisma.graph.findUnique({ where: { id: graphId } });
    if (!graph) return undefined;
    const events: CorrectionEvent[] = [];
    for (const [isMade, column] of (['removedIn', 'addedIn'] as const).entries()) {
      const [version, wasMade, id] = after;
      const from = isMade === wasMade ? id : isMade > wasMade ? 0 : 2 ** 31 - 1;
      const rest = `AND ("${column}", id) > (${version}, ${from}) AND "${column}" <= $2 ORDER BY "${column}", id LIMIT ${EVENTS_PER_READ}`;
      for (const correction of await this.select<StoredCorrection>(graph, filter, '*', rest))
        events.push({ position: [correction[column]!, isMade, correction.id], correction });
    }
    events
      .sort(({ position: a }, { position: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])
      .splice(EVENTS_PER_READ);
    return events;
  }

  private async select<Row extends object>(
    { id, head }: Pick<Graph, 'id' | 'head'>,
    filter: CorrectionFilter,
    columns: string,
    rest = '',
  ): Promise<Row[]> {
    const given = Object.entries(filter).filter(([, value]) => value !== undefined);
    const conditions = given.map(([name], at) => `AND ${CONDITIONS[name as keyof CorrectionFilter](`$${at + 3}`)}`);
    const sql = `SELECT ${columns} FROM "Correction" WHERE "graphId" = $1 AND "addedIn" <= $2 ${conditions.join(' ')} ${rest}`;
    return (await this.database.pool.query<Row>(sql, [id, head, ...given.map(([, value]) => value)])).rows;
  }
}
