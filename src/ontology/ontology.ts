import type { LiteralKind } from '../graph/literal.js';
import { localName } from '../graph/terms.js';
import { identifierWords } from '../graph/words.js';
import { upsert } from '../runtime/collections.js';

export interface Type {
  iri: string;
  label: string;
  aliases: string[];
  description?: string;
  parents: string[];
  /** Given by a source that lists them. Otherwise they follow from the parents. */
  ancestors?: string[];
  /** It describes literals, so no entity is aligned to it. */
  isDatatype?: boolean;
}

export interface Range {
  /** Alternatives. An empty list allows every object. */
  range: string[];
  /** The literals that it admits. */
  literals: LiteralKind[];
  /** The type of subject that it holds for. Absent if it holds for all. */
  subject?: string;
}

export interface Predicate extends Range {
  iri: string;
  label: string;
  aliases: string[];
  description?: string;
  /** Names for it read from object to subject: "wrote" for "author". */
  inverseNames: string[];
  /** Alternatives. An empty list allows every type. */
  domain: string[];
  /** Its range has classes of things beside its literals. */
  takesThings?: boolean;
  /** A subject has one value for it. Two are put to review, and break no rule. */
  isSingle?: boolean;
  /** Further ranges, each for one type of subject. */
  narrower?: Range[];
  /** Null allows every qualifier. */
  allowedQualifiers: string[] | null;
  usedAs: 'predicate' | 'qualifier' | 'both';
}

/** A person's word on a label that sources use. It outlives a change of ontology. */
export interface TermDecision {
  kind: 'PREDICATE' | 'TYPE';
  label: string;
  /** Null keeps the label unmapped. */
  iri: string | null;
  reversed: boolean;
  /** The term itself, if the person added it. */
  added?: Type | Predicate;
  actor: string;
}

/** An axiom of an ontology's files that no rule checks in full. */
export interface Unenforced {
  /** Such as `owl:disjointWith`. */
  kind: string;
  /** The IRI of the term that it is about. */
  term?: string;
  message: string;
}

export const BUILT_IN_ONTOLOGIES = ['GENERAL', 'SCHEMA_ORG', 'NONE'] as const;

export type BuiltInOntology = (typeof BUILT_IN_ONTOLOGIES)[number];

/** An ontology as it is stored. */
export interface OntologyDefinition {
  /** Every label is a term of its own, and no rule applies. */
  open: boolean;
  /** Its aliases were written as search aids, and may be wider or narrower than their term. */
  looseAliases?: boolean;
  types: Type[];
  predicates: Predicate[];
  unenforced?: Unenforced[];
  /** Oldest first. */
  decisions?: TermDecision[];
}

const decisionKey = (kind: string, label: string): string => `${kind} ${identifierWords(label).join(' ') || label}`;

export class Ontology {
  readonly open: boolean;
  readonly looseAliases: boolean;
  readonly types: ReadonlyMap<string, Type>;
  readonly predicates: ReadonlyMap<string, Predicate>;
  readonly decisions: TermDecision[];
  readonly unenforced: Unenforced[];
  private readonly decided: ReadonlyMap<string, TermDecision>;
  private readonly lineages = new Map<string, ReadonlySet<string>>();

  /** `nameOf` knows the labels that a graph's own data gives to terms which the ontology lacks. */
  constructor(
    readonly definition: OntologyDefinition,
    private readonly nameOf: (iri: string) => string | undefined = () => undefined,
  ) {
    const { open, looseAliases = false, types, predicates, decisions = [], unenforced = [] } = definition;
    this.unenforced = unenforced;
    this.looseAliases = looseAliases;
    this.open = open;
    this.decisions = decisions;
    const added = <Term>(kind: TermDecision['kind']): Term[] =>
      decisions.flatMap((decision) => (decision.kind === kind && decision.added ? [decision.added as Term] : []));
    this.types = new Map([...types, ...added<Type>('TYPE')].map((type) => [type.iri, type]));
    this.predicates = new Map([...predicates, ...added<Predicate>('PREDICATE')].map((one) => [one.iri, one]));
    this.decided = new Map(decisions.map((decision) => [decisionKey(decision.kind, decision.label), decision]));
  }

  /** The last decision on a label, unless its term has left the ontology. */
  decisionOn(kind: TermDecision['kind'], label: string): TermDecision | undefined {
    const decision = this.decided.size > 0 ? this.decided.get(decisionKey(kind, label)) : undefined;
    return decision && this.applies(decision) ? decision : undefined;
  }

  applies({ kind, iri }: TermDecision): boolean {
    return iri === null || (kind === 'TYPE' ? this.types : this.predicates).has(iri);
  }

  readonly labelOf = (iri: string): string =>
    (this.predicates.get(iri) ?? this.types.get(iri))?.label ?? this.nameOf(iri) ?? localName(iri);

  /** A type that the ontology does not define stands alone. */
  type(iri: string): Type {
    return this.types.get(iri) ?? { iri, label: this.labelOf(iri), aliases: [], parents: [] };
  }

  /** A predicate that the ontology does not define has no constraints. */
  predicate(iri: string): Predicate {
    return this.predicates.get(iri) ?? unconstrained(iri, this.labelOf(iri));
  }

  /** A predicate's range, and the narrower ones that hold for a subject of some types. */
  rangesOf(iri: string, types: readonly string[]): Range[] {
    const predicate = this.predicate(iri);
    return [predicate, ...(predicate.narrower ?? []).filter(({ subject }) => this.admits([subject!], types))];
  }

  /** A type with all that it descends from. Cycles do no harm. */
  lineage(iri: string): ReadonlySet<string> {
    return upsert(this.lineages, iri, () => {
      const listed = this.types.get(iri)?.ancestors;
      const lineage = new Set([iri, ...(listed ?? [])]);
      if (!listed) for (const member of lineage) this.type(member).parents.forEach((parent) => lineage.add(parent));
      return lineage;
    });
  }

  /** Some of the types is, or descends from, one that the constraint lists. */
  admits(constraint: readonly string[], types: readonly string[]): boolean {
    return (
      constraint.length === 0 || types.some((type) => constraint.some((allowed) => this.lineage(type).has(allowed)))
    );
  }
}

export const unconstrained = (iri: string, label: string): Predicate => ({
  iri,
  label,
  aliases: [],
  inverseNames: [],
  domain: [],
  range: [],
  literals: [],
  allowedQualifiers: null,
  usedAs: 'both',
});
