import type { Database, Transaction } from './database.js';
import type { Graph, Version } from './generated/client.js';
import { columnList, RANGED, type RangedTable } from './ranged.js';

export class TurnLost extends Error {}

export type NewVersion = Omit<Version, 'graphId' | 'number' | 'createdAt'>;

const TABLES = Object.keys(RANGED) as RangedTable[];
/** PGlite gathers no statistics by itself, and plans badly without them. */
const ANALYSE_AFTER_ROWS = 2000;

/**
 * One writer's turn at a graph. Its rows are staged in short batches beyond the head, where no reader sees them,
 * until `commit` moves the head. Once another writer has taken a turn, nothing more can be written under this one.
 */
export class Turn {
  private readonly staged = new Map<RangedTable, number>();

  private constructor(
    private readonly database: Database,
    readonly graph: Graph,
    readonly number: number,
  ) {}

  static async take(database: Database, graphId: string): Promise<Turn> {
    const { prisma } = database;
    const { wasStaging, graph } = await prisma.$transaction(async (transaction) => {
      const { staging } = await transaction.graph.findUniqueOrThrow({ where: { id: graphId } });
      const data = { turn: { increment: 1 }, staging: true };
      return { wasStaging: staging, graph: await transaction.graph.update({ where: { id: graphId }, data }) };
    });
    const { _max } = await prisma.version.aggregate({ where: { graphId }, _max: { number: true } });
    const turn = new Turn(database, graph, _max.number! + 1);
    if (wasStaging) await turn.clearAbandoned();
    return turn;
  }

  /** `json` lists rows with the table's content columns and a digest. */
  async add(table: RangedTable, json: string): Promise<void> {
    const columns = columnList(['digest', ...RANGED[table]]);
    const sql = `INSERT INTO "${table}" ("graphId", "addedIn", ${columns})
      SELECT $1, $2, ${columns} FROM json_populate_recordset(NULL::"${table}", $3::json)`;
    this.staged.set(table, (this.staged.get(table) ?? 0) + (await this.write(sql, [json])));
  }

  async remove(table: RangedTable, ids: number[]): Promise<void> {
    await this.write(`UPDATE "${table}" SET "removedIn" = $2 WHERE "graphId" = $1 AND id = ANY($3::int[])`, [ids]);
  }

  /** Without a version, the turn ends and the head stays. `finish` joins the transaction, and may veto it by throwing. */
  async commit(
    made: { version: NewVersion; minted: number } | undefined,
    finish: (transaction: Transaction) => Promise<void>,
  ): Promise<void> {
    const { graph, number, database } = this;
    for (const [table, rows] of this.staged)
      if (rows >= ANALYSE_AFTER_ROWS)
        await database.pool.query(`ANALYZE "${table}" ("graphId", id, "addedIn", "removedIn")`);
    await database.prisma.$transaction(async (transaction) => {
      const data = { staging: false, ...(made && { head: number, published: number, minted: made.minted }) };
      const { count } = await transaction.graph.updateMany({ where: { id: graph.id, turn: graph.turn }, data });
      if (count === 0) throw new TurnLost();
      if (made) await transaction.version.create({ data: { graphId: graph.id, number, ...made.version } });
      await finish(transaction);
    });
  }

  private async clearAbandoned(): Promise<void> {
    for (const table of TABLES) {
      await this.write(`DELETE FROM "${table}" WHERE "graphId" = $1 AND "addedIn" >= $2`, []);
      await this.write(`UPDATE "${table}" SET "removedIn" = NULL WHERE "graphId" = $1 AND "removedIn" >= $2`, []);
    }
  }

  /** `$1` is the graph and `$2` the new version's number. Returns how many rows were written. */
  private async write(sql: string, values: unknown[]): Promise<number> {
    const client = await this.database.pool.connect();
    try {
      // The commit's own fsync covers all that was staged before it.
      await client.query('BEGIN; SET LOCAL synchronous_commit = off');
      const held = await client.query('SELECT FROM "Graph" WHERE id = $1 AND turn = $2 FOR SHARE', [
        this.graph.id,
        this.graph.turn,
      ]);
      if (held.rowCount === 0) throw new TurnLost();
      const { rowCount } = await client.query(sql, [this.graph.id, this.number, ...values]);
      await client.query('COMMIT');
      return rowCount ?? 0;
    } catch (error) {
      await client.query('ROLLBACK');
      throw error;
    } finally {
      client.release();
    }
  }
}
