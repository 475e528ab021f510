import { Verb } from './english.js';
import { bare } from './entry.js';
import type { Kind } from './lexicon.js';
import type { Relation } from './world.js';

/** A relation walked from its near end to its far end. */
export class Hop {
  constructor(
    readonly relation: Relation,
    readonly backward: boolean,
  ) {}

  get isSymmetric(): boolean {
    return this.relation.entry.marks.includes('=');
  }

  get near(): Kind {
    return this.backward ? this.relation.object : this.relation.subject;
  }

  get far(): Kind {
    return this.backward ? this.relation.subject : this.relation.object;
  }

  get reversed(): Hop {
    return new Hop(this.relation, !this.backward);
  }

  get isSingle(): boolean {
    return !this.backward && this.relation.entry.marks.includes('1');
  }

  /** The far end is the noun of the near end. */
  get nouns(): string[] {
    return this.relation.entry.phrases[this.backward ? 'r' : 'n'].map(bare);
  }

  /** The near end does this to the far end. */
  get verbs(): Verb[] {
    const { v, b } = this.relation.entry.phrases;
    const [own, opposite] = (this.backward ? [b, v] : [v, b]).map((group) =>
      group.map((phrase) => new Verb(bare(phrase))),
    );
    return [...own, ...own, ...opposite.flatMap((verb) => verb.passive ?? [])];
  }

  get idioms(): string[] {
    return this.relation.entry.phrases[this.backward ? 'p' : 'q'];
  }

  /** Noun phrases for the far end, with `{}` for the near one. */
  get descriptions(): string[] {
    return this.relation.entry.phrases[this.backward ? 'e' : 'd'];
  }

  from(names: string[]): string[] {
    return this.relation.facts.flatMap(({ subject, object }) => [
      ...((this.isSymmetric || !this.backward) && names.includes(subject) ? [object] : []),
      ...((this.isSymmetric || this.backward) && names.includes(object) ? [subject] : []),
    ]);
  }
}
