import { widerNames } from '../../../src/construct/phrasing.js';
import type { Ontology } from '../../../src/ontology/ontology.js';
import { Numbering, unique } from '../../../src/runtime/collections.js';
import { fieldsOf, itemsOf, linesOf } from './label-files.js';
import type { Terms } from './terms.js';

/** What is known of an entity's types, as numbers of terms. All other types count as wrong. */
export interface Kind {
  types: number[];
  /** One of these is right, since the fact's predicate asks for it. */
  asked: number[];
  unknown: number[];
}

interface Everyday {
  broader: string[];
  classes: string[];
}

const MAX_ASKED = 4;

/** From an extractor's type label to the types that the aligner should find. */
export class Kinds extends Numbering<Kind> {
  private readonly labels = new Map<string, Everyday>();

  constructor(
    private readonly wikidata: Ontology,
    private readonly terms: Terms,
  ) {
    super();
    this.add('', { types: [], asked: [], unknown: [] });
    for (const [label, broader, ids = ''] of linesOf('types').map(fieldsOf)) {
      const classes = ids.split(' ').map((id) => `http://www.wikidata.org/entity/${id}`);
      this.labels.set(label, { broader: itemsOf(broader), classes: classes.filter((iri) => wikidata.types.has(iri)) });
    }
  }

  broader(label: string): string[] {
    return this.labels.get(label)?.broader ?? [];
  }

  of(given: string | undefined, constraint: string[] = []): number {
    const label = widerNames(given?.toLowerCase() ?? '').find((name) => this.labels.has(name));
    if (!label) return 0;
    const { broader, classes } = this.labels.get(label)!;
    const asked = this.wikidata.admits(constraint, classes) || constraint.length > MAX_ASKED ? [] : constraint;
    const key = `${label} ${asked}`;
    const known = this.find(key);
    if (known !== undefined) return known;

    const words = [label, ...broader];
    // A label is as narrow as its text allows, so a narrower type counts as wrong: nothing shows it.
    const relatedWords = [...this.labels]
      .filter(
        ([, other]) =>
          classes.length === 1 && String(other.classes) === String(classes) && !other.broader.includes(label),
      )
      .map(([word]) => word);
    const relatedClasses = [
      ...words.flatMap((word) => this.labels.get(word)?.classes ?? []),
      ...classes.flatMap((iri) => [...this.wikidata.lineage(iri)]),
    ];
    return this.add(key, {
      types: this.termsOf(words, classes),
      asked: this.termsOf([], asked),
      unknown: this.termsOf([...relatedWords, ...broader.flatMap((word) => this.broader(word))], relatedClasses),
    });
  }

  private termsOf(words: string[], classes: string[]): number[] {
    return unique([
      ...words.map((word) => this.terms.word(word)),
      ...classes.flatMap((iri) => this.terms.find(iri) ?? []),
    ]);
  }
}
