import type { Database } from './database.js';
import type { Listing } from './listing.js';
import { aliveAt, type Stored } from './ranged.js';

/** What stays the same when a row's other columns change, and which rows count. */
const TABLES = {
  Triple: { identity: 'key', isShown: '"isHidden" IS NULL' },
  Entity: { identity: 'iri', isShown: '"isHidden" IS NULL' },
  Membership: { identity: 'name', isShown: 'true' },
  Correction: { identity: 'key', isShown: 'true' },
};

type Table = keyof typeof TABLES;

/** A row of the later version, with the earlier one's row of the same identity. */
export type Changed<Row> = Row & Stored & { earlier: Row };

/** What one version has that another lacks. Its cost is that of the changes between them. */
export class Difference {
  constructor(
    private readonly database: Database,
    readonly graphId: string,
    /** The version that lacks the rows. It may be the later one. */
    readonly from: number,
    readonly to: number,
  ) {}

  get reversed(): Difference {
    return new Difference(this.database, this.graphId, this.to, this.from);
  }

  added<Row>(table: Table, condition = 'true'): Listing<Row & Stored, string> {
    return this.listing(`${this.news(table)} WHERE ${condition} AND NOT EXISTS (${this.twin(table)})`, 'new.*');
  }

  /** `columns` are those whose change counts. */
  changed<Row>(table: Table, columns: string[]): Listing<Changed<Row>, string> {
    const of = (row: string): string => `(${columns.map((column) => `${row}."${column}"`).join(', ')}, 0)`;
    const from = `${this.news(table)}, LATERAL (${this.twin(table)}) AS earlier WHERE ${of('new')} IS DISTINCT FROM ${of('earlier')}`;
    return this.listing(from, 'new.*, to_json(earlier) AS earlier');
  }

  /** The added triples for which one with the same ends and other qualifiers was removed. */
  requalified<Row>(): Listing<Changed<Row>, string> {
    const gone = `SELECT DISTINCT ON (subject, predicate, object) * FROM ${this.reversed.news('Triple')} WHERE NOT EXISTS (${this.reversed.twin('Triple')})`;
    const from = `${this.news('Triple')} JOIN (${gone}) AS earlier USING (subject, predicate, object) WHERE NOT EXISTS (${this.twin('Triple')})`;
    return this.listing(from, 'new.*, to_json(earlier) AS earlier');
  }

  /** The column whose index finds the rows: they came after `from`, or going back, they went before it. */
  private get moment(): 'addedIn' | 'removedIn' {
    return this.from < this.to ? 'addedIn' : 'removedIn';
  }

  private news(table: Table): string {
    const [low, high] = [this.from, this.to].sort((a, b) => a - b);
    return `(SELECT * FROM "${table}" WHERE "graphId" = $1 AND "${this.moment}" > ${low} AND "${this.moment}" <= ${high}
      AND ${aliveAt(String(this.to))} AND ${TABLES[table].isShown}) AS new`;
  }

  private twin(table: Table): string {
    const { identity, isShown } = TABLES[table];
    return `SELECT * FROM (SELECT * FROM "${table}" WHERE "${identity}" = new."${identity}" OFFSET 0) AS twin
      WHERE "graphId" = $1 AND ${aliveAt(String(this.from))} AND ${isShown} LIMIT 1`;
  }

  private listing<Row extends Stored>(from: string, columns: string): Listing<Row, string> {
    const [{ pool }, order] = [this.database, `new."${this.moment}", new.id`];
    return {
      find: async (after, take) => {
        const [version = 0, id = 0] = after?.match(/^(\d{1,9}) (\d{1,10})$/)?.slice(1) ?? [];
        const sql = `SELECT ${columns} FROM ${from} AND (${order}) > ($2::int, $3::bigint) ORDER BY ${order} LIMIT $4`;
        return (await pool.query<Row>(sql, [this.graphId, version, id, take])).rows;
      },
      keyOf: (row) => `${row[this.moment]} ${row.id}`,
      count: async () =>
        (await pool.query<{ count: number }>(`SELECT count(*)::int FROM ${from}`, [this.graphId])).rows[0].count,
    };
  }
}
