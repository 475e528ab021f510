import { anchorsOf, type Decision } from '../../graph/decision.js';
import type { Ontology } from '../../ontology/ontology.js';
import { groupBy, unique } from '../../runtime/collections.js';
import type { Stated } from '../assemble.js';
import { copyOfEntity, type Recorded } from '../corrections.js';
import type { KnownEntity } from '../draft.js';
import { applyEdit, claimed } from './edits.js';
import { rename, setTypes, type EntityOf } from './entities.js';
import type { People } from './people.js';

/** The decisions that are made on the finished graph: types once more, names, and triples. */
export function conclude(people: People, triples: Map<string, Stated>, entityOf: EntityOf, ontology: Ontology): void {
  setTypes(people, entityOf, ontology);
  for (const { entity, label } of people.of('RENAME')) if (entityOf(entity)) rename(entityOf(entity)!, label);
  const edits = people.of('EDIT');
  const stating = groupBy(
    edits.some(({ facts }) => facts.length > 0)
      ? [...triples.values()].flatMap(({ triple, facts }) =>
          facts.flatMap((fact) => people.about(fact, 'EDIT').map(({ key }) => ({ key, triple }))),
        )
      : [],
    ({ key }) => key,
  );
  for (const edit of edits) {
    const keys = stating.get(edit.key)?.map(({ triple }) => triple.key);
    if (applyEdit(edit, triples, (claim, isExact) => claimed(claim, entityOf, ontology, isExact), keys))
      people.applied.add(edit.key);
  }
}

/** An edit or a split applies if it changed something, and any other decision while its entities are in the graph. */
export function applies(decision: Decision, people: People, entityOf: EntityOf): boolean {
  if (decision.kind === 'EDIT' || decision.kind === 'SPLIT') return people.applied.has(decision.key);
  return anchorsOf(decision).every((anchor) => entityOf(anchor) && !entityOf(anchor)!.isHidden);
}

/** A decision's record, with its entities as they now are. `more` are further ones that it made. */
export function recordOf(
  decision: Decision,
  entityOf: EntityOf,
  ontology: Ontology,
  more: KnownEntity[] = [],
): Recorded[] {
  const { record, sources } = decision;
  if (!record) return [];
  const entities = unique([...anchorsOf(decision).flatMap((anchor) => entityOf(anchor) ?? []), ...more]).map((entity) =>
    copyOfEntity(entity, ontology),
  );
  return [{ correction: { ...record, after: record.after && { ...record.after, entities } }, facts: [], sources }];
}
