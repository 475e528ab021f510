import type { Alignment, RawQualifier } from '../../graph/extraction.js';
import { literalKind, parseLiteral, type LiteralKind } from '../../graph/literal.js';
import { openIri } from '../../graph/terms.js';
import { unconstrained } from '../../ontology/ontology.js';
import { upsert } from '../../runtime/collections.js';
import type { Reading, SourcedFact } from '../draft.js';
import { roleOf, type Use } from '../reading/reader.js';
import type { Guesser } from './guess.js';
import type { Vocabulary } from './vocabulary.js';

/** What each predicate and qualifier means in the ontology: by a person's decision, by name, or by the aligner's guess. */
export class PredicateAlignment {
  private readonly guessed = new Map<SourcedFact | RawQualifier, Reading>();
  private readonly sure = new Map<string, Reading[] | null>();

  private constructor(private readonly vocabulary: Vocabulary) {}

  static async of(facts: SourcedFact[], vocabulary: Vocabulary, guesser: Guesser): Promise<PredicateAlignment> {
    const alignment = new PredicateAlignment(vocabulary);
    const rounds: Use[][] = [
      facts.map((fact) => ({ fact })),
      facts.flatMap((fact) => (fact.qualifiers ?? []).map((qualifier) => ({ fact, qualifier }))),
    ];
    for (const uses of rounds) {
      const open = uses.filter((use) => !alignment.surely(use));
      const onOf = ({ fact }: Use): Reading => alignment.readings({ fact })[0];
      for (const [use, reading] of await guesser.guess(open, onOf))
        alignment.guessed.set(use.qualifier ?? use.fact, reading);
    }
    return alignment;
  }

  /** Best first, and never empty: a label that nothing fits is its own predicate. Those that suit a value lead for one. */
  readings(use: Use): Reading[] {
    const { predicate: label, object } = use.qualifier ?? use.fact;
    const guess = this.guessed.get(use.qualifier ?? use.fact);
    const readings = guess ? [guess] : (this.surely(use) ?? [unmapped(label)]);
    if (readings.length === 1) return readings;
    const literal = parseLiteral(object);
    const kind: LiteralKind | undefined = literal && literalKind(literal.datatype);
    const suits = ({ predicate: { literals } }: Reading): number =>
      Number(kind ? literals.includes(kind) : literals.length === 0);
    return readings.toSorted((a, b) => suits(b) - suits(a));
  }

  /** For the audit trail. With no ontology there is nothing to record. */
  recordOf(use: Use, { predicate: { iri }, reversed }: Reading): Alignment | undefined {
    const { ontology } = this.vocabulary;
    if (ontology.open) return undefined;
    const isMapped = ontology.predicates.has(iri);
    const by = this.isDecided(use) ? 'PERSON' : !isMapped ? 'NONE' : this.isGuessed(use) ? 'ALIGNER' : 'NAME';
    return { predicate: isMapped ? iri : undefined, reversed: reversed || undefined, by };
  }

  isGuessed({ fact, qualifier }: Use): boolean {
    return this.guessed.has(qualifier ?? fact);
  }

  /** A person's decision is not second-guessed. */
  isDecided({ fact, qualifier }: Use): boolean {
    return this.vocabulary.ontology.decisionOn('PREDICATE', (qualifier ?? fact).predicate) !== undefined;
  }

  /** Null where the label alone does not settle it. A loose alias settles nothing. */
  private surely(use: Use): Reading[] | null {
    const { ontology } = this.vocabulary;
    const [role, label] = [roleOf(use), (use.qualifier ?? use.fact).predicate];
    return upsert(this.sure, `${role} ${label}`, () => {
      const decided = ontology.decisionOn('PREDICATE', label);
      if (decided?.iri)
        return [{ predicate: ontology.predicate(decided.iri), reversed: role === 'predicates' && decided.reversed }];
      if (decided || ontology.open) return [unmapped(label)];
      const named = this.vocabulary.named(role, label).filter(({ isLabel }) => isLabel || !ontology.looseAliases);
      return named.length > 0 ? named.map(({ value }) => value) : null;
    });
  }
}

const unmapped = (label: string): Reading => ({ predicate: unconstrained(openIri(label), label), reversed: false });
