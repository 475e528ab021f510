import PQueue from 'p-queue';
import { inTransaction, type Database, type Transaction } from './database.js';
import { Prisma, type Graph, type Version } from './generated/client.js';
import { analysis, columnList, RANGED, RANGED_TABLES, type RangedTable } from './ranged.js';

export class TurnLost extends Error {}

export type NewVersion = Omit<Prisma.VersionUncheckedCreateInput, 'graphId' | 'number'> & Pick<Version, 'contentHash'>;

const ANALYSE_AFTER_ROWS = 2000;
const WRITES_AT_ONCE = 3;

/**
 * One writer's turn at a graph. Its rows are staged in short batches beyond the head, where no reader sees them,
 * until `commit` moves the head. Once another writer has taken a turn, nothing more can be written under this one.
 */
export class Turn {
  private readonly staged = new Map<RangedTable, number>();
  private readonly writes: PQueue;

  private constructor(
    private readonly database: Database,
    readonly graph: Graph,
    readonly number: number,
  ) {
    // Readers get the embedded database's one connection between any two writes, and on a server some stay free.
    this.writes = new PQueue({ concurrency: database.embedded ? 1 : WRITES_AT_ONCE });
  }

  static async take(database: Database, graphId: string): Promise<Turn> {
    const { wasStaging, graph } = await database.graphRows.change(async (transaction) => {
      const { staging } = await transaction.graph.findUniqueOrThrow({ where: { id: graphId } });
      const data = { turn: { increment: 1 }, staging: true };
      return { wasStaging: staging, graph: await transaction.graph.update({ where: { id: graphId }, data }) };
    });
    const turn = new Turn(database, graph, graph.numbered + 1);
    if (wasStaging) await turn.clearAbandoned();
    return turn;
  }

  /** `json` lists rows with the table's content columns and a digest. */
  async add(table: RangedTable, json: string): Promise<void> {
    await this.database.requireRoom(json.length);
    const columns = columnList(['digest', ...RANGED[table]]);
    const sql = `INSERT INTO "${table}" ("graphId", "addedIn", ${columns})
      SELECT $1, $2, ${columns} FROM json_populate_recordset(NULL::"${table}", $3::json)`;
    const written = await this.write(sql, this.number, json);
    this.staged.set(table, (this.staged.get(table) ?? 0) + written);
  }

  async remove(table: RangedTable, ids: number[]): Promise<void> {
    const sql = `UPDATE "${table}" SET "removedIn" = $2 FROM unnest($3::int[]) AS gone(id) WHERE "graphId" = $1 AND "${table}".id = gone.id`;
    await this.write(sql, this.number, ids);
  }

  /** Without a version, the turn ends and the head stays. `finish` joins the transaction, and may veto it by throwing. */
  async commit(
    made: { version: NewVersion; minted: number } | undefined,
    finish: (transaction: Transaction) => Promise<void>,
  ): Promise<void> {
    const { graph, number, database } = this;
    for (const [table, rows] of this.staged) if (rows >= ANALYSE_AFTER_ROWS) await database.pool.query(analysis(table));
    const moved = made && {
      head: number,
      numbered: number,
      minted: made.minted,
      ...(!graph.review && { published: number }),
    };
    await this.end({ staging: false, ...moved }, async (transaction) => {
      if (made) await transaction.version.create({ data: { graphId: graph.id, number, ...made.version } });
      await finish(transaction);
    });
  }

  /** Moves the head back to the published version. The drafts' rows then lie beyond it, like those of a commit that failed. */
  async discardDrafts(): Promise<void> {
    const { id: graphId, published } = this.graph;
    await this.end({ head: published }, async ({ version, answer, build }) => {
      await version.deleteMany({ where: { graphId, number: { gt: published } } });
      await answer.deleteMany({ where: { graphId, version: { gt: published } } });
      await build.updateMany({
        where: { graphId, version: { gt: published } },
        data: { version: null, change: null, preview: Prisma.DbNull },
      });
    });
    await (await Turn.take(this.database, graphId)).commit(undefined, async () => {});
  }

  private end(
    data: Prisma.GraphUpdateManyMutationInput,
    finish: (transaction: Transaction) => Promise<void>,
  ): Promise<void> {
    return this.database.graphRows.change(async (transaction) => {
      const { count } = await transaction.graph.updateMany({
        where: { id: this.graph.id, turn: this.graph.turn },
        data,
      });
      if (count === 0) throw new TurnLost();
      await finish(transaction);
    });
  }

  private async clearAbandoned(): Promise<void> {
    for (const table of RANGED_TABLES) {
      const reset = `"removedIn" = NULL${table === 'Correction' ? ', reversal = NULL' : ''}`;
      await this.write(`DELETE FROM "${table}" WHERE "graphId" = $1 AND "addedIn" > $2`, this.graph.head);
      await this.write(`UPDATE "${table}" SET ${reset} WHERE "graphId" = $1 AND "removedIn" > $2`, this.graph.head);
    }
  }

  /** `$1` is the graph. Returns how many rows were written. */
  private write(sql: string, ...values: unknown[]): Promise<number> {
    return this.writes.add(() =>
      inTransaction(this.database.pool, async (client) => {
        // The commit's own fsync covers all that was staged before it.
        const held = await client.query(
          `SELECT set_config('synchronous_commit', 'off', true) FROM "Graph" WHERE id = $1 AND turn = $2 FOR SHARE`,
          [this.graph.id, this.graph.turn],
        );
        if (held.rowCount === 0) throw new TurnLost();
        return (await client.query(sql, [this.graph.id, ...values])).rowCount ?? 0;
      }),
    );
  }
}
