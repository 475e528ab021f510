import { asFacts, type SourcedAssertion } from '../../construct/curated.js';
import type { Origin, SourcedFact, SourceRef } from '../../construct/draft.js';
import type { Ontology } from '../../ontology/ontology.js';
import { chunks, compareText } from '../../runtime/collections.js';
import type { Source, Sources } from '../../store/sources.js';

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
  const stated = new Map(
    sources
      .toSorted((a, b) => compareText(a.name, b.name))
      .map(({ id, name, terms, mendRdf }) => {
        const source: SourceRef = { id, name, isProse: false, terms: terms ? JSON.parse(terms) : undefined };
        return [id, { source, mendRdf, facts: [] as SourcedFact[], assertions: [] as SourcedAssertion[] }];
      }),
  );
  for (const ids of chunks([...stated.keys()], 100)) {
    for (let page = await read(ids); page.length > 0;) {
      const { sourceId, position } = page.at(-1)!;
      // The database reads the next page while this one is parsed.
      const next = read(ids, { sourceId, position });
      for (const row of page) {
        const { source, facts, assertions } = stated.get(row.sourceId)!;
        source.isProse ||= row.model !== null;
        addItems(row.facts, source, row.position, facts);
        addItems(row.assertions, source, row.position, assertions);
      }
      page = await next;
    }
  }
  const each = [...stated.values()];
  return {
    facts: each.flatMap(({ facts, assertions, mendRdf }) =>
      mendRdf ? [...facts, ...asFacts(assertions, ontology)] : facts,
    ),
    assertions: each.flatMap(({ assertions, mendRdf }) => (mendRdf ? [] : assertions)),
  };
}

function addItems<Item extends Omit<Origin, 'quote'>>(
  json: string,
  source: SourceRef,
  extraction: number,
  to: Item[],
): void {
  (JSON.parse(json) as Item[]).forEach((one, item) => {
    one.source = source;
    one.extraction = extraction;
    one.item = item;
    to.push(one);
  });
}
