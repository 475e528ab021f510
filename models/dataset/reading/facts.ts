import { factPieces } from '../../../src/inference/reader-inputs.js';
import type { Statement } from '../../../src/graph/extraction.js';
import type { Piece } from '../../../src/inference/pieces.js';
import type { Random } from '../random.js';
import { PREDICATES, QUALIFIERS, type Case } from './cases.js';
import type { Kinds } from './kinds.js';
import type { Terms } from './terms.js';

/** One input of the aligner, with its targets. */
export interface FactRow {
  pieces: Piece[];
  set: string;
  ontology: string;
  /** Twice a term's number, plus 1 if it runs backward. */
  readings: number[];
  /** The other predicates of a small ontology. */
  siblings: number[];
  /** How much the reading by the label counts, and that by the sentence. */
  label: number;
  sentence: number;
  kinds: number[];
}

const DRAWS: Record<string, number> = { redocred: 1, recorded: 4, written: 6, fields: 8, qualifiers: 5 };

export const turned = (fact: Statement): Statement => ({
  ...fact,
  subject: fact.object,
  subjectType: fact.objectType,
  object: fact.subject,
  objectType: fact.subjectType,
});

/** Turns cases into the aligner's rows, as extractors differ: with types or not, a sentence or not, either way round. */
export class FactRows {
  constructor(
    private readonly terms: Terms,
    private readonly kinds: Kinds,
    private readonly random: Random,
  ) {}

  /** Rows for training, or else, if the case has a predicate that is held out, one row to measure by. */
  of(one: Case): { train: FactRow[]; dev: FactRow[] } {
    const gold = one.gold.flatMap(({ id, reversed }) => {
      const term = this.terms.predicate(one, id);
      return term === undefined ? [] : [{ id, reversed, term }];
    });
    if (one.isFalse || (gold.length === 0 && one.gold.length > 0)) return { train: [], dev: [] };
    const readingsOf = (isTurned: boolean): number[] =>
      gold.map(({ term, reversed }) => 2 * term + Number(reversed !== isTurned));
    const isOwn = ![PREDICATES, QUALIFIERS].includes(one.ontology);
    const siblings = this.terms.values.flatMap(({ ontologies, held }, at) =>
      isOwn && !held && ontologies[0] === one.ontology ? [at] : [],
    );
    const base = { set: one.set, ontology: one.ontology, siblings };
    if (gold.some(({ term }) => this.terms.values[term].held)) {
      const pieces = factPieces({ ...one.fact, subjectType: undefined, objectType: undefined }, one.evidence.text);
      return { train: [], dev: [{ ...base, pieces, readings: readingsOf(false), label: 1, sentence: 1, kinds: [] }] };
    }

    const { random } = this;
    const property = gold[0] && this.terms.properties.get(gold[0].id);
    const sides = [property?.domain, property?.range];
    if (gold[0]?.reversed) sides.reverse();
    const kinds = [this.kinds.of(one.fact.subjectType, sides[0]), this.kinds.of(one.fact.objectType, sides[1])];
    const train = Array.from({ length: DRAWS[one.set] ?? 3 }, (): FactRow => {
      const { label, isTurned, counts } = this.wording(one, gold[0]);
      const hasSentence = !counts || random.chance(0.85);
      const isTyped = random.chance(0.5);
      const [subjectType, objectType] = [one.fact.subjectType, one.fact.objectType].map((type) =>
        type && isTyped && random.chance(0.9) ? random.pick([type, type, ...this.kinds.broader(type)]) : undefined,
      );
      const fact = { ...one.fact, predicate: label, subjectType, objectType };
      return {
        ...base,
        pieces: factPieces(isTurned ? turned(fact) : fact, hasSentence ? one.evidence.text : undefined),
        readings: readingsOf(isTurned),
        label: Number(counts),
        sentence: Number(hasSentence && gold.length > 0),
        kinds: isTurned ? kinds.toReversed() : kinds,
      };
    });
    return { train, dev: [] };
  }

  /** Mostly an extractor's words, now and then a name of the predicate, and else none that counts. */
  private wording(
    { forward, backward, ontology }: Case,
    gold?: { term: number; reversed: boolean },
  ): { label: string; isTurned: boolean; counts: boolean } {
    const { random } = this;
    if (gold && random.chance(forward.length > 0 ? 0.2 : 0.5)) {
      const { label, aliases = [] } = this.terms.values[gold.term];
      return { label: random.pick([label, label, ...aliases.slice(0, 4)]), isTurned: gold.reversed, counts: true };
    }
    if (backward.length > 0 && random.chance(0.35))
      return { label: random.pick(backward), isTurned: true, counts: true };
    if (forward.length === 0 || (gold && backward.length === 0 && ontology !== QUALIFIERS && random.chance(0.12)))
      return { label: '', isTurned: random.chance(0.7), counts: false };
    return { label: random.pick(forward), isTurned: false, counts: true };
  }
}
