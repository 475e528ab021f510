import { readRecordings, type Recording } from '../../models/dataset/recorded.js';
import { readRecords, type Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';
import type { Statement } from '../../src/graph/extraction.js';
import type { LiteralKind } from '../../src/graph/literal.js';
import { Ontology, unconstrained } from '../../src/ontology/ontology.js';
import { groupBy, unique } from '../../src/runtime/collections.js';
import { spread } from '../operations.js';

interface Schema {
  id: string;
  types: string[];
  subclassOf: [child: string, parent: string][];
  predicates: { id: string; domain: string; range: string }[];
}

export interface TypedSentence extends Omit<Recording, 'id'> {
  ontology: Ontology;
  gold: Statement[];
}

export const VALUE_TYPES: Record<string, LiteralKind> = { number: 'number', Date: 'time', Year: 'time' };

/** A predicate that is listed several times allows each of its domains and ranges. Every name is its own IRI. */
function ontologyOf({ types, subclassOf, predicates }: Schema): Ontology {
  return new Ontology({
    open: false,
    types: types.map((iri) => {
      const parents = subclassOf.flatMap(([child, parent]) => (child === iri ? [parent] : []));
      return { iri, label: iri, aliases: [], parents, isDatatype: iri in VALUE_TYPES };
    }),
    predicates: [...groupBy(predicates, ({ id }) => id)].map(([id, rows]) => {
      const [domain, range] = [unique(rows.map((row) => row.domain)), unique(rows.map((row) => row.range))];
      return {
        ...unconstrained(id, id),
        domain,
        range,
        literals: unique(range.flatMap((type) => VALUE_TYPES[type] ?? [])),
      };
    }),
  });
}

export function readOskgc(split: Split, limit: number): TypedSentence[] {
  const ontologies = new Map(
    readRecords<Schema>('build/recorded/oskgc-ontologies.jsonl').map((one) => [one.id, ontologyOf(one)]),
  );
  const rows = readRecordings<Recording & { ontology: string; gold: Statement[] }>('oskgc-typed');
  return spread(
    rows.filter(({ text }) => splitOf(text) === split),
    limit,
  ).map((row) => ({
    ...row,
    ontology: ontologies.get(row.ontology)!,
    gold: row.gold.map((fact) => ({
      ...fact,
      subject: fact.subject.replaceAll('_', ' '),
      object: fact.object.replaceAll('_', ' '),
    })),
  }));
}
