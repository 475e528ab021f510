import type { CorrectionAction, CorrectionCandidate } from '../../graph/correction.js';
import { parseLiteral } from '../../graph/literal.js';
import { isEntity } from '../../graph/terms.js';
import { checkQualifier, checkTriple } from '../../ontology/check.js';
import type { Ontology, Predicate } from '../../ontology/ontology.js';
import type { Typed } from '../../ontology/rules/rule.js';
import { quoted } from '../../runtime/user-error.js';
import type { Draft, DraftQualifier, DraftTerm, KnownEntity, Reading } from '../draft.js';
import type { Problem } from './problem.js';

export interface Repair {
  candidate: CorrectionCandidate;
  /** As an option for the model. */
  offer: string;
  summary: string;
  /** The entity that it gives a type. */
  typed?: KnownEntity;
  apply(): void;
}

/** An entity that lacks a type which a predicate asks of it. */
export interface TypeGap {
  action: CorrectionAction;
  entity: KnownEntity;
  allowed: string[];
}

type Ends = Pick<Draft, 'subject' | 'object'>;

/** The repairs that the method knows. One that would not remove the violation is undefined. */
export class Repairs {
  /** `mayHave` gives types that an entity has not got yet, but that count. */
  constructor(
    private readonly ontology: Ontology,
    private readonly mayHave: (entity: KnownEntity) => string[] = () => [],
  ) {}

  swap(draft: Draft): Repair | undefined {
    const ends = turned(draft, this.ontology.predicate(draft.predicate));
    if (!ends || !this.isValid(ends, draft.predicate)) return undefined;
    return {
      candidate: { action: 'SWAP' },
      offer: `it should read ${this.say(ends, draft.predicate)}`,
      summary: `Swapped subject and object: ${this.say(draft, draft.predicate)} became ${this.say(ends, draft.predicate)}.`,
      // The source's wording goes, since it may be what was the wrong way round.
      apply: () => void Object.assign(draft, ends, { isTurned: !draft.isTurned, wording: undefined }),
    };
  }

  /** For a label that was itself wrong, and so is no wording of the new predicate. */
  correctPredicate(draft: Draft, reading: Reading): Repair | undefined {
    const repair = this.replacePredicate(draft, reading);
    return repair && { ...repair, apply: () => (repair.apply(), void (draft.wording = undefined)) };
  }

  replacePredicate(draft: Draft, { predicate, reversed }: Reading): Repair | undefined {
    const ends =
      reversed === draft.isTurned ? { subject: draft.subject, object: draft.object } : turned(draft, predicate);
    if (!ends || !this.isValid(ends, predicate.iri)) return undefined;
    const wording = { label: draft.fact.predicate, reversed };
    return {
      candidate: { action: 'REPLACE_PREDICATE', label: predicate.label, iri: predicate.iri },
      offer: `it should read ${this.say(ends, predicate.iri)}`,
      summary: `Replaced the predicate: ${this.say(draft, draft.predicate)} became ${this.say(ends, predicate.iri)}.`,
      apply: () => void Object.assign(draft, ends, { predicate: predicate.iri, isTurned: reversed, wording }),
    };
  }

  replaceQualifier(
    draft: Draft,
    qualifier: DraftQualifier,
    { predicate: { iri, label } }: Reading,
  ): Repair | undefined {
    if (checkQualifier({ predicate: iri, object: qualifier.object }, draft.predicate, this.ontology).length > 0)
      return undefined;
    return {
      candidate: { action: 'REPLACE_QUALIFIER', label, iri },
      offer: `it should read ${label}: ${qualifier.object.label}`,
      summary: `Replaced the qualifier ${quoted(this.ontology.labelOf(qualifier.predicate))} with ${quoted(label)} on ${this.say(draft, draft.predicate)}.`,
      apply: () => void (qualifier.predicate = iri),
    };
  }

  addType({ action, entity }: TypeGap, type: string): Repair {
    const label = this.ontology.labelOf(type);
    return {
      candidate: { action, label, iri: type },
      offer: `${entity.label} is a ${label}`,
      summary: `Added the type ${quoted(label)} to ${quoted(entity.label)}.`,
      typed: entity,
      apply: () => void entity.types.push(type),
    };
  }

  typeGaps({ draft, qualifier }: Pick<Problem, 'draft' | 'qualifier'>): TypeGap[] {
    const { domain, range } = this.ontology.predicate((qualifier ?? draft).predicate);
    const { object, subject, predicate } = draft;
    const unmet =
      isEntity(object) &&
      this.ontology.rangesOf(predicate, subject.types).find((one) => !this.ontology.admits(one.range, object.types));
    const places: [CorrectionAction, DraftTerm, string[]][] = qualifier
      ? [['ADD_QUALIFIER_TYPE', qualifier.object, range]]
      : [
          ['ADD_SUBJECT_TYPE', subject, domain],
          ['ADD_OBJECT_TYPE', object, unmet ? unmet.range : range],
        ];
    return places.flatMap(([action, term, constraint]) => {
      if (!isEntity(term) || this.ontology.admits(constraint, term.types)) return [];
      return [
        {
          action,
          entity: term as KnownEntity,
          allowed: constraint.filter((type) => !this.ontology.type(type).isDatatype),
        },
      ];
    });
  }

  say({ subject, object }: Ends, predicate: string): string {
    return `(${subject.label} | ${this.ontology.labelOf(predicate)} | ${object.label})`;
  }

  private isValid({ subject, object }: Ends, predicate: string): boolean {
    const widened = (entity: KnownEntity): Typed => ({
      label: entity.label,
      types: [...entity.types, ...this.mayHave(entity)],
    });
    const triple = {
      subject: widened(subject),
      predicate,
      object: isEntity(object) ? widened(object as KnownEntity) : object,
    };
    return checkTriple(triple, this.ontology).length === 0;
  }
}

/** A literal cannot become a subject. A subject that spells a date or a number can become a literal. */
function turned({ subject, object }: Draft, { literals: [expected], takesThings }: Predicate): Ends | undefined {
  if (!isEntity(object)) return undefined;
  return {
    subject: object as KnownEntity,
    object: (expected && !takesThings ? parseLiteral(subject.label, expected) : undefined) ?? subject,
  };
}
