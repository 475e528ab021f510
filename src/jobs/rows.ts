import type { Derived } from '../construct/assemble.js';
import type { Origin } from '../construct/draft.js';
import { unique } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { RangedTable } from '../store/ranged.js';

/** By digest. A row that keeps its digest from one version to the next is not written again. */
export type Rows = Map<string, { digest: string }>;

function keyed<Row extends object>(rows: Row[], identityOf: (row: Row) => unknown = (row) => row): Rows {
  return new Map(
    rows.map((row) => {
      const key = digest(identityOf(row));
      return [key, { digest: key, ...row }];
    }),
  );
}

const quotesOf = (owner: string, facts: Origin[]): object[] =>
  facts.map(({ source, extraction, quote }) => ({ owner, sourceId: source.id, extraction, ...quote }));

/** A derived graph as the rows of the ranged tables, one table at a time. */
export function* rowsOf(
  { entities, triples, corrections }: Derived,
  sources: { id: string; name: string }[],
): Generator<[RangedTable, Rows]> {
  yield ['Membership', keyed(sources.map(({ id, name }) => ({ sourceId: id, name })))];
  yield ['Entity', keyed(entities)];
  yield ['Triple', keyed(triples.map(({ triple }) => triple))];
  yield [
    'Quote',
    keyed([
      ...triples.flatMap(({ triple, facts }) => quotesOf(triple.key, facts)),
      ...corrections.flatMap(({ correction, facts }) => quotesOf(correction.key, facts)),
    ]),
  ];
  const createdAt = new Date();
  const rows = corrections.map(({ correction, facts }) => ({
    ...correction,
    createdAt,
    entities: unique([...correction.before.entities, ...correction.after.entities].map(({ iri }) => iri)),
    sources: unique(facts.map(({ source }) => source.name)),
  }));
  // A correction is a record of when it was made. It stays as it was for as long as builds make it again.
  yield ['Correction', keyed(rows, ({ key }) => key)];
}
