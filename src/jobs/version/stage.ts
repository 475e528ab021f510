import type { Consistency } from '../../construct/assemble.js';
import { chunks } from '../../runtime/collections.js';
import type { Progress } from '../../store/builds.js';
import { changedHash } from '../../store/content-hash.js';
import { rowDigest, type RangedTable } from '../../store/ranged.js';

export interface Row {
  digest: string;
  key?: string;
}

/** Some rows of the head, and the contents that are to stand in their place. */
export interface TableChange {
  table: RangedTable;
  stored: (Row & { id: number })[];
  wanted: Iterable<object>;
}

/** What a new version is, once its rows are staged. */
export interface Staged {
  consistency: Consistency;
  minted: number;
  /** What the staged rows add to the head's content hash. Undefined if there are none. */
  hashChange?: string;
}

export interface Stage {
  add(table: RangedTable, json: string): Promise<void>;
  remove(table: RangedTable, ids: number[]): Promise<void>;
  report(progress: Progress): Promise<void>;
}

/** Small enough that a reader never waits long behind one. */
const ROWS_PER_BATCH = 1000;

/**
 * Writes the rows that differ beyond the head, and returns what they add to its hash. The tables go side by side, and
 * each one's next batch is made while its last is written. `total` is about how many rows are wanted.
 */
export async function stage(changes: TableChange[], to: Stage, total = 1): Promise<string | undefined> {
  let [hash, done]: [string | undefined, number] = [undefined, 0];
  const digestsOf = (rows: Row[]): string[] => rows.map(({ digest }) => digest);

  async function stageTable({ table, stored, wanted }: TableChange): Promise<void> {
    // A correction is a record of when it was made, so it stays for as long as its key does.
    const identityOf = (row: Row): string => (table === 'Correction' ? row.key! : row.digest);
    const [had, seen] = [new Set(stored.map(identityOf)), new Set<string>()];
    let writing: Promise<void> | undefined;
    async function write(added: Row[], removed: typeof stored): Promise<void> {
      hash = changedHash(hash ?? '0', digestsOf(added), digestsOf(removed));
      const json = JSON.stringify(added);
      await writing;
      await to.report({ stage: 'COMMIT', done: Math.min(done, total), total });
      writing =
        added.length > 0
          ? to.add(table, json)
          : to.remove(
              table,
              removed.map(({ id }) => id),
            );
      writing.catch(() => {});
    }

    const added: Row[] = [];
    for (const content of wanted) {
      const row = content as Row;
      row.digest = rowDigest(table, content);
      const identity = identityOf(row);
      done++;
      if (seen.size < seen.add(identity).size && !had.has(identity)) added.push(row);
      if (added.length === ROWS_PER_BATCH) await write(added.splice(0), []);
    }
    if (added.length > 0) await write(added, []);
    for (const removed of chunks(
      stored.filter((row) => !seen.has(identityOf(row))),
      ROWS_PER_BATCH,
    ))
      await write([], removed);
    await writing;
  }

  // No write may outlive this call, even if another has failed.
  const staging = changes.map(stageTable);
  await Promise.allSettled(staging);
  await Promise.all(staging);
  return hash;
}
