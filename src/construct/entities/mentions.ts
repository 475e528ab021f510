import { isAmbiguousDate } from '../../graph/dates.js';
import type { RawQualifier } from '../../graph/extraction.js';
import { parseLiteral, textLiteral, type LiteralKind } from '../../graph/literal.js';
import type { Literal } from '../../graph/terms.js';
import type { Predicate } from '../../ontology/ontology.js';
import { chunks, groupBy, upsert } from '../../runtime/collections.js';
import type { Mention, SourcedFact } from '../draft.js';
import { everydayKinds } from '../everyday-kinds.js';
import { DocumentNames, type Meaning } from './document-names.js';
import type { Kinds } from './kinds.js';

/** One way in which sources name a thing, with the facts that do. */
export interface MentionUse {
  mention: Mention;
  facts: SourcedFact[];
  /** The fuller name that its document uses it for. */
  standsFor?: { use: MentionUse; rule: Meaning['rule'] };
}

/** One end of a fact. `key` tells it from its namesakes in the same table. */
type End = Pick<RawQualifier, 'object' | 'objectType' | 'isText'> & { key?: string };

const TIME_TYPE = /\b(?:date|year|time|month|day|century|period)$/i;
const NUMBER_TYPE = /\b(?:number|quantity|amount|integer|decimal|percentage|count|money|measurement)$/i;

/** In a file of triples, so many rows with sentences count as one document. */
const ROWS_PER_DOCUMENT = 200;

/** Tells values from things, and collects the mentions of things. */
export class Mentions {
  private readonly byKey = new Map<string, MentionUse>();
  private readonly subjects: Set<string>;
  private readonly documents = new Map<SourcedFact, { scope: string; names: DocumentNames }>();

  /** With `exactOnly`, a document's own terms are still kept apart, but no short form is resolved. */
  constructor(facts: SourcedFact[], kinds: Kinds, exactOnly: boolean) {
    this.subjects = new Set(facts.map(({ subject }) => subject));
    const fromText = facts.filter(({ source, quotesRow }) => source.isProse || !(quotesRow || exactOnly));
    for (const [name, all] of groupBy(fromText, ({ source }) => source.name)) {
      [...chunks(all, all[0].source.isProse ? all.length : ROWS_PER_DOCUMENT)].forEach((some, at) => {
        const document = {
          scope: at === 0 ? name : `${name}\t${at}`,
          names: new DocumentNames(some, kinds, exactOnly),
        };
        for (const fact of some) this.documents.set(fact, document);
      });
    }
  }

  get uses(): MentionUse[] {
    return [...this.byKey.values()];
  }

  thing({ object: label, objectType: typeLabel, key }: End, fact: SourcedFact, followed: string[] = []): MentionUse {
    const document = this.documents.get(fact);
    const meaning = followed.includes(label) ? undefined : document?.names.meaningOf(label);
    const mention: Mention = [
      label,
      typeLabel ?? '',
      key ? `${fact.source.name}\t#${key}` : meaning ? document!.scope : '',
    ];
    const use = upsert(this.byKey, mention.join('\n'), (): MentionUse => {
      const { full, rule } = meaning ?? {};
      const standsFor = full && {
        use: this.thing({ object: full.label, objectType: full.type ?? typeLabel }, fact, [...followed, label]),
        rule: rule!,
      };
      return { mention, facts: [], standsFor };
    });
    use.facts.push(fact);
    return use;
  }

  /** "1917" is a year, unless it is typed as a film or, with nothing else to go by, facts are stated about it. */
  object(end: End, predicate: Predicate, fact: SourcedFact): MentionUse | Literal {
    const { object: label, objectType: typeLabel } = end;
    if (end.isText) return textLiteral(label);
    const stated: LiteralKind | undefined = TIME_TYPE.test(typeLabel ?? '')
      ? 'time'
      : NUMBER_TYPE.test(typeLabel ?? '')
        ? 'number'
        : undefined;
    const { literals, takesThings } = predicate;
    const expected = literals.length === 1 && !takesThings ? literals[0] : stated;
    if (expected === 'text') return textLiteral(label);
    const isThing = typeLabel ? everydayKinds(typeLabel).some((kind) => kind !== 'concept') : this.subjects.has(label);
    const literal = expected || !isThing ? parseLiteral(label, expected) : undefined;
    // Where a range allows text and things alike, a name is a thing only if something says so.
    const isPlain = literals.includes('text') && !(takesThings && (typeLabel || this.subjects.has(label)));
    return literal ?? (isPlain || isAmbiguousDate(label) ? textLiteral(label) : this.thing(end, fact));
  }
}
