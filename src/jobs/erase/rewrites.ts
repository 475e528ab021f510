import { changedHash } from '../../store/content-hash.js';
import type { Purge } from '../../store/erasures.js';
import { rowDigest, type RangedTable, type Stored } from '../../store/ranged.js';
import { spanOf, type Span } from './spans.js';

/** Gives a row's new content and the spans in which it stands, or undefined to leave it. */
type Scrub<Row> = (row: Row) => [Row | undefined, Span[]?] | undefined;

/** The rows that an erasure deletes and inserts. */
export class Rewrites {
  readonly tables: Purge['tables'] = [];
  /** What that adds to the content hash, from each version on. */
  readonly hashes = new Map<number, string>();

  /** Returns the table's new rows. */
  readonly rewrite = <Row extends Stored>(table: RangedTable, rows: Row[], scrub: Scrub<Row>): Row[] => {
    const [deleted, inserted]: [number[], Row[]] = [[], []];
    const result = rows.flatMap((row) => {
      const scrubbed = scrub(row);
      if (!scrubbed) return [row];
      const [content, spans = [spanOf(row)]] = scrubbed;
      const digest = content && rowDigest(table, content);
      if (digest === row.digest && String(spans) === String(spanOf(row))) return [row];
      const parts = (content ? spans : []).map(([addedIn, to], at) => ({
        ...content!,
        id: at === 0 ? row.id : undefined!,
        digest: digest!,
        addedIn,
        removedIn: to === Infinity ? null : to,
      }));
      deleted.push(row.id);
      inserted.push(...parts);
      this.move(row.digest, row.removedIn, row.addedIn);
      for (const part of parts) this.move(part.digest, part.addedIn, part.removedIn);
      return parts;
    });
    this.tables.push({ table, deleted, inserted });
    return result;
  };

  private move(digest: string, addedAt: number | null, takenAt: number | null): void {
    const { hashes } = this;
    if (addedAt !== null) hashes.set(addedAt, changedHash(hashes.get(addedAt) ?? '0', [digest], []));
    if (takenAt !== null) hashes.set(takenAt, changedHash(hashes.get(takenAt) ?? '0', [], [digest]));
  }
}
