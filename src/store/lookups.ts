import { crc32 } from 'node:zlib';
import type { Decision } from '../graph/decision.js';
import { nameKey } from '../graph/words.js';
import { unique } from '../runtime/collections.js';
import type { Database } from './database.js';
import { aliveAt, allRows, readPage, STORED, type RangedTable, type Stored, type VersionRef } from './ranged.js';

/** Small numbers under which an entity is found by any of its names or former IRIs. Others may share one. */
export const lookupKeys = (names: string[]): number[] => unique(names.map((name) => crc32(nameKey(name)) | 0));

const INDEXED = { Entity: 'iri', Triple: 'key', Quote: 'owner', Correction: 'key', Membership: 'name' };

/** A few rows of one version, by index. Nothing here costs more for a larger graph. */
export class Lookups {
  constructor(
    private readonly database: Database,
    readonly version: VersionRef,
  ) {}

  rows<Row>(table: keyof typeof INDEXED, values: string[]): Promise<(Row & Stored)[]> {
    return this.find(table, `"${INDEXED[table]}" = ANY($3::text[])`, values);
  }

  /** They include those that have one of the names in any spelling, and may include others. */
  entitiesLike<Row>(names: string[]): Promise<(Row & Stored)[]> {
    return this.find('Entity', 'keys && $3::int[]', lookupKeys(names));
  }

  /** In their order. */
  async decisions(): Promise<({ key: string; body: Decision } & Stored)[]> {
    const rows = await allRows<{ key: string; body: Decision } & Stored>((after) =>
      readPage(this.database.pool, 'Decision', [...STORED, 'key', 'body'], this.version, after),
    );
    return rows.sort((a, b) => a.body.serial - b.body.serial);
  }

  private async find<Row>(table: RangedTable, condition: string, values: unknown[]): Promise<(Row & Stored)[]> {
    if (values.length === 0) return [];
    // OFFSET 0 keeps the planner from walking the graph's rows, which statistics that lag would suggest.
    const { rows } = await this.database.pool.query<Row & Stored>(
      `SELECT * FROM (SELECT * FROM "${table}" WHERE ${condition} OFFSET 0) AS found WHERE "graphId" = $1 AND ${aliveAt('$2')} ORDER BY id`,
      [this.version.graphId, this.version.number, values],
    );
    return rows;
  }
}
