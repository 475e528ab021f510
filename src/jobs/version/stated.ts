import { asFacts, type SourcedAssertion } from '../../construct/curated.js';
import type { Origin, SourcedFact, SourceRef } from '../../construct/draft.js';
import type { Assertion, RawFact } from '../../graph/extraction.js';
import type { Ontology } from '../../ontology/ontology.js';
import { chunks, compareText, groupBy } from '../../runtime/collections.js';
import type { Source, Sources, StoredExtraction } from '../../store/sources.js';

export type SourceInput = Pick<Source, 'id' | 'name' | 'terms' | 'mendRdf'>;

export interface Statements {
  facts: SourcedFact[];
  assertions: SourcedAssertion[];
}

/** What some sources state, in the order of their names, so that the graph does not depend on the order in which they came. */
export async function statedIn(
  sources: SourceInput[],
  ontology: Ontology,
  read: Sources['extractions'],
): Promise<Statements> {
  const stored: StoredExtraction[] = [];
  for (const ids of chunks(
    sources.map(({ id }) => id),
    100,
  )) {
    for (let page = await read(ids); page.length > 0;) {
      stored.push(...page);
      const { sourceId, position } = page.at(-1)!;
      page = await read(ids, { sourceId, position });
    }
  }
  const bySource = groupBy(stored, ({ sourceId }) => sourceId);
  const each = sources
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ id, name, terms, mendRdf }): Statements => {
      const extractions = bySource.get(id) ?? [];
      const source: SourceRef = {
        id,
        name,
        isProse: extractions.some(({ model }) => model !== null),
        terms: terms ? JSON.parse(terms) : undefined,
      };
      const listed = <Item extends object>(column: 'facts' | 'assertions'): (Item & Omit<Origin, 'quote'>)[] =>
        extractions.flatMap((row) =>
          (JSON.parse(row[column]) as Item[]).map((one, item) =>
            Object.assign(one, { source, extraction: row.position, item }),
          ),
        );
      const [facts, assertions] = [listed<RawFact>('facts'), listed<Assertion>('assertions')];
      return mendRdf ? { facts: [...facts, ...asFacts(assertions, ontology)], assertions: [] } : { facts, assertions };
    });
  return { facts: each.flatMap(({ facts }) => facts), assertions: each.flatMap(({ assertions }) => assertions) };
}
