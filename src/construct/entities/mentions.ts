import type { Literal, Mention } from '../../graph/terms.js';
import type { Predicate } from '../../ontology/ontology.js';
import { chunks, groupBy, upsert } from '../../runtime/collections.js';
import type { SourcedFact } from '../draft.js';
import type { People } from '../people/people.js';
import { DocumentNames, type Meaning } from './document-names.js';
import type { Kinds } from './kinds.js';
import { valueOf, type End } from './values.js';

/** A mention, with the facts that have it. */
export interface MentionUse {
  mention: Mention;
  facts: SourcedFact[];
  /** How many have it, those that are not at hand included. 0 if only a decision does. */
  count: number;
  /** The fuller name that its document uses it for. */
  standsFor?: { use: MentionUse; rule: Meaning['rule'] };
}

/** In a file of triples, so many rows with sentences count as one document. */
const ROWS_PER_DOCUMENT = 200;

/** Tells values from things, and collects the mentions of things. */
export class Mentions {
  private readonly byKey = new Map<string, MentionUse>();
  private readonly subjects: Set<string>;
  private readonly documents = new Map<SourcedFact, { scope: string; names: DocumentNames }>();

  /** With `exactOnly`, a document's own terms are still kept apart, but no short form is resolved. */
  constructor(
    facts: SourcedFact[],
    kinds: Kinds,
    exactOnly: boolean,
    private readonly people: People,
  ) {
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

  use(mention: Mention): MentionUse {
    return upsert(this.byKey, mention.join('\n'), () => ({ mention, facts: [], count: 0 }));
  }

  /** `key` tells a thing from its namesakes in the same table. */
  thing(
    { object: label, objectType: typeLabel, key }: End & { key?: string },
    fact: SourcedFact,
    followed: string[] = [],
  ): MentionUse {
    const document = this.documents.get(fact);
    const meaning = followed.includes(label) ? undefined : document?.names.meaningOf(label);
    const mention = this.people.marked(
      [label, typeLabel ?? '', key ? `${fact.source.name}\t#${key}` : meaning ? document!.scope : ''],
      fact,
    );
    const use = upsert(this.byKey, mention.join('\n'), (): MentionUse => {
      const { full, rule } = meaning ?? {};
      const standsFor = full && {
        use: this.thing({ object: full.label, objectType: full.type ?? typeLabel }, fact, [...followed, label]),
        rule: rule!,
      };
      return { mention, facts: [], count: 0, standsFor };
    });
    use.facts.push(fact);
    use.count++;
    return use;
  }

  object(end: End, predicate: Predicate, fact: SourcedFact): MentionUse | Literal {
    return valueOf(end, predicate, this.subjects.has(end.object)) ?? this.thing(end, fact);
  }
}
