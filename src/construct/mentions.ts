import { isAmbiguousDate, parseLiteral, textLiteral, type LiteralKind } from '../graph/literal.js';
import type { Literal } from '../graph/terms.js';
import type { Predicate } from '../ontology/ontology.js';
import { upsert } from '../runtime/collections.js';
import type { Mention, SourcedFact } from './draft.js';
import { everydayKinds } from './everyday-kinds.js';

/** One way in which sources name a thing, with the facts that do. */
export interface MentionUse {
  mention: Mention;
  facts: SourcedFact[];
}

const TIME_TYPE = /\b(?:date|year|time|month|day|century|period)$/i;
const NUMBER_TYPE = /\b(?:number|quantity|amount|integer|decimal|percentage|count|money|measurement)$/i;

/** "the Supplier" and "this agreement" mean something else in each document. */
const DOCUMENT_TERM = /^(?:the|[Tt]his|our) \p{L}+$|^The \p{Ll}+$/u;

/** Tells values from things, and collects the mentions of things. */
export class Mentions {
  private readonly byKey = new Map<string, MentionUse>();
  private readonly subjects: Set<string>;

  constructor(facts: SourcedFact[]) {
    this.subjects = new Set(facts.map(({ subject }) => subject));
  }

  get uses(): MentionUse[] {
    return [...this.byKey.values()];
  }

  thing(label: string, typeLabel: string | undefined, fact: SourcedFact): MentionUse {
    const scope = fact.source.isProse && DOCUMENT_TERM.test(label) ? fact.source.name : '';
    const mention: Mention = [label, typeLabel ?? '', scope];
    const use = upsert(this.byKey, mention.join('\n'), () => ({ mention, facts: [] }));
    use.facts.push(fact);
    return use;
  }

  /** "1917" is a year, unless it is typed as a film or, with nothing else to go by, facts are stated about it. */
  object(label: string, typeLabel: string | undefined, predicate: Predicate, fact: SourcedFact): MentionUse | Literal {
    const stated: LiteralKind | undefined = TIME_TYPE.test(typeLabel ?? '')
      ? 'time'
      : NUMBER_TYPE.test(typeLabel ?? '')
        ? 'number'
        : undefined;
    const expected = predicate.literals.length === 1 ? predicate.literals[0] : stated;
    if (expected === 'text') return textLiteral(label);
    const isThing = typeLabel ? everydayKinds(typeLabel).some((kind) => kind !== 'concept') : this.subjects.has(label);
    const literal = expected || !isThing ? parseLiteral(label, expected) : undefined;
    return literal ?? (isAmbiguousDate(label) ? textLiteral(label) : this.thing(label, typeLabel, fact));
  }
}
