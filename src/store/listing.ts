/** Rows in a total order, read a page at a time. `after` is the last key of the page before. */
export interface Listing<Row, Key> {
  find(after: Key | undefined, take: number): Promise<Row[]>;
  keyOf(row: Row): Key;
  count(): Promise<number>;
}

export const allOf = <Row, Key>(listing: Listing<Row, Key>): Promise<Row[]> => listing.find(undefined, 2 ** 31 - 1);
