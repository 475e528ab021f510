import { generalOntology } from '../ontology/general.js';
import { Ontology } from '../ontology/ontology.js';
import { groupBy, upsert } from '../runtime/collections.js';
import { typeName, widerNames } from './phrasing.js';

const general = new Ontology(generalOntology());

const byName = groupBy(
  [...general.types.values()].flatMap(({ iri, label, aliases, isDatatype }) =>
    isDatatype ? [] : [label, ...aliases].map((name) => ({ name: typeName(name), iri })),
  ),
  ({ name }) => name,
);

const known = new Map<string, string[]>();

/** The built-in ontology's broad kinds for a type label: person, place and so on. Empty for a word that it lacks. */
export const everydayKinds = (label: string): string[] =>
  upsert(known, label, () => {
    const types =
      widerNames(typeName(label))
        .map((name) => byName.get(name))
        .find(Boolean) ?? [];
    const lineage = types.flatMap(({ iri }) => [...general.lineage(iri)]);
    return lineage.filter((iri) => general.type(iri).parents.length === 0).map(general.labelOf);
  });
