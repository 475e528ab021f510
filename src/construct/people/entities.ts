import type { Anchor, TermRef } from '../../graph/decision.js';
import { textLiteral } from '../../graph/literal.js';
import { nameKey } from '../../graph/words.js';
import type { Ontology } from '../../ontology/ontology.js';
import { ALT_LABEL, LABEL } from '../../rdf/vocabulary.js';
import { unique } from '../../runtime/collections.js';
import type { KnownEntity } from '../draft.js';
import type { People } from './people.js';

export type EntityOf = (anchor: Anchor) => KnownEntity | undefined;

/** A term as this ontology has it: by its IRI, or else by its label. */
export function termIn(ontology: Ontology, kind: 'types' | 'predicates', { iri, label }: TermRef): string {
  if (ontology.open || ontology[kind].has(iri)) return iri;
  const key = nameKey(label);
  return [...ontology[kind].values()].find((term) => nameKey(term.label) === key)?.iri ?? iri;
}

export function setTypes(people: People, entityOf: EntityOf, ontology: Ontology): void {
  for (const { entity: anchor, types } of people.of('TYPES')) {
    const entity = entityOf(anchor);
    if (entity) entity.types = unique(types.map((type) => termIn(ontology, 'types', type)));
  }
}

/** The old names stay, as aliases. */
export function rename(entity: KnownEntity, label: string): void {
  const others = entity.names?.map(({ object }) => ({ predicate: ALT_LABEL, object }));
  entity.aliases = [entity.label, ...entity.aliases].filter((name) => name !== label);
  entity.label = label;
  if (others) entity.names = [{ predicate: LABEL, object: textLiteral(label) }, ...others];
}
