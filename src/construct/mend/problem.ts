import type { Violation } from '../../graph/correction.js';
import { checkQualifier, checkTriple } from '../../ontology/check.js';
import type { Ontology } from '../../ontology/ontology.js';
import type { Draft, DraftQualifier } from '../draft.js';
import type { Use } from '../reading/reader.js';

/** A triple, or one of its qualifiers, that may need mending. */
export class Problem {
  constructor(
    private readonly ontology: Ontology,
    readonly draft: Draft,
    readonly qualifier?: DraftQualifier,
  ) {}

  get use(): Use {
    return { fact: this.draft.fact, qualifier: this.qualifier?.raw };
  }

  /** Checked anew each time, since a type added for one triple counts for all. */
  violations(): Violation[] {
    const { ontology, draft, qualifier } = this;
    return qualifier ? checkQualifier(qualifier, draft.predicate, ontology) : checkTriple(draft, ontology);
  }

  /** It breaks one of the four rules. To force a predicate on an unmapped label would make a valid triple that is false. */
  get isOpen(): boolean {
    return this.violations().some(({ rule }) => rule !== 'UNKNOWN_PREDICATE');
  }
}
