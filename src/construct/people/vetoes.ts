import { groupBy } from '../../runtime/collections.js';
import type { Draft, KnownEntity } from '../draft.js';
import type { Repair } from '../mend/repairs.js';
import type { EntityOf } from './entities.js';
import type { People } from './people.js';

/** The repairs that people have ruled out. */
export class Vetoes {
  private readonly typedByPerson: Set<KnownEntity | undefined>;
  private readonly refusedTypes: Map<KnownEntity | undefined, { type?: string }[]>;

  constructor(
    private readonly people: People,
    entityOf: EntityOf,
  ) {
    this.typedByPerson = new Set(people.of('TYPES').map(({ entity }) => entityOf(entity)));
    this.refusedTypes = groupBy(people.of('VETO'), ({ entity }) => entity && entityOf(entity));
  }

  /** A person has put this fact back as it was. Another repair would only undo that by a different way. */
  isSettled({ fact }: Draft): boolean {
    return this.people.about(fact, 'VETO').length > 0;
  }

  /** `key` is the one that the repair's correction would have. */
  forbid({ fact }: Draft, { typed, candidate }: Repair, key: string): boolean {
    if (this.people.about(fact, 'VETO').some(({ allowed }) => !allowed.includes(key))) return true;
    if (!typed) return false;
    const isRetracted = this.people.about(fact, 'EDIT').length > 0;
    return (
      isRetracted ||
      this.typedByPerson.has(typed) ||
      (this.refusedTypes.get(typed) ?? []).some(({ type }) => type === candidate.iri)
    );
  }
}
