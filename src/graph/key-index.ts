type Entries = Map<string, number | number[]>;

/** Where each item of one version stands in the next, or -1 if it has gone. */
export type Moves = Int32Array;

/** Entries that are not shared may come to this part of those that are. */
const OWN_SHARE = 1 / 8;

/** Item numbers by a text. The next version's index shares this one's entries, since filling a large Map is slow. */
export class KeyIndex {
  private own: Entries = new Map();
  private shared?: { entries: Entries; moves: Moves };

  add(key: string, item: number): void {
    const had = this.own.get(key);
    if (Array.isArray(had)) had.push(item);
    else this.own.set(key, had === undefined ? item : [had, item]);
  }

  /** For a key that one item has at most. */
  find(key: string): number | undefined {
    const own = this.own.get(key);
    if (own !== undefined || !this.shared) return Array.isArray(own) ? own.at(-1) : own;
    return moved(this.shared.entries.get(key), this.shared.moves).at(-1);
  }

  /** In order. */
  all(key: string): readonly number[] {
    const own = listed(this.own.get(key));
    if (!this.shared) return own;
    return [...moved(this.shared.entries.get(key), this.shared.moves), ...own].sort((a, b) => a - b);
  }

  /** Adds the items of an earlier index that have stayed. Neither index may be added to afterwards. */
  inherit({ own, shared }: KeyIndex, moves: Moves): void {
    if (shared)
      this.shared = { entries: shared.entries, moves: shared.moves.map((item) => (item < 0 ? -1 : moves[item])) };
    else this.shared = { entries: own, moves };
    if (shared) this.addAll(own, moves);
    if (this.own.size <= this.shared.entries.size * OWN_SHARE) return;
    this.addAll(this.shared.entries, this.shared.moves);
    this.shared = undefined;
    for (const items of this.own.values()) if (Array.isArray(items)) items.sort((a, b) => a - b);
  }

  private addAll(entries: Entries, moves: Moves): void {
    for (const [key, items] of entries) for (const item of moved(items, moves)) this.add(key, item);
  }
}

const NONE: readonly number[] = [];

const listed = (items?: number | number[]): readonly number[] =>
  typeof items === 'number' ? [items] : (items ?? NONE);

const moved = (items: number | number[] | undefined, moves: Moves): number[] =>
  listed(items)
    .map((item) => moves[item])
    .filter((item) => item >= 0);
