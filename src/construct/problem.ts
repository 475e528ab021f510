import type { Violation } from '../graph/correction.js';
import { checkQualifier, checkTriple } from '../ontology/check.js';
import type { Ontology } from '../ontology/ontology.js';
import type { Draft, DraftQualifier } from './draft.js';

/** A triple, or one of its qualifiers, that broke a rule when mending began. */
export class Problem {
  constructor(
    private readonly ontology: Ontology,
    readonly draft: Draft,
    readonly qualifier?: DraftQualifier,
  ) {}

  /** Checked anew each time, since a type added for one triple counts for all. */
  violations(): Violation[] {
    const { ontology, draft, qualifier } = this;
    const violations = qualifier ? checkQualifier(qualifier, draft.predicate, ontology) : checkTriple(draft, ontology);
    // Alignment found no predicate that fits, and forcing one would make a valid triple that is false.
    return violations.filter(({ rule }) => rule !== 'UNKNOWN_PREDICATE');
  }

  get isOpen(): boolean {
    return this.violations().length > 0;
  }
}
