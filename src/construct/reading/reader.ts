import type { Evidence } from '../../graph/evidence.js';
import type { RawQualifier, Statement } from '../../graph/extraction.js';
import { isEnglish } from '../../graph/language.js';
import { READERS } from '../../inference/readers.js';
import type { Ontology } from '../../ontology/ontology.js';
import { chunks, groupBy, unique, upsert } from '../../runtime/collections.js';
import { digest } from '../../runtime/digest.js';
import type { Role, Vocabulary } from '../align/vocabulary.js';
import type { Reading, SourcedFact } from '../draft.js';
import { aboutFact, claimPieces, factPieces } from '../../inference/reader-inputs.js';
import { TermTable, type ReadingModels, type Scored } from './term-table.js';

/** A fact, or one of its qualifiers. */
export interface Use {
  fact: SourcedFact;
  qualifier?: RawQualifier;
}

export interface Guess<Value> {
  value: Value;
  /** Log odds. */
  odds: number;
}

/** What the aligner makes of a use, best first. */
export interface Guesses {
  byLabel: Guess<Reading>[];
  /** What the sentence says of the two ends, with the label out of sight. The types do not see it either. */
  bySentence: Guess<Reading>[];
  /** For the predicates with a name like the label, the cosine of the two. */
  nearness: Map<string, number>;
  types: [subject: Guess<string>[], object: Guess<string>[]];
}

export interface Claim {
  statement: Statement;
  evidence: Evidence;
}

/** Keeps what the trained models said, so that a later build reads only its new facts. */
export interface ReadingMemory {
  find(keys: string[]): Promise<(string | null)[]>;
  keep(keys: string[], values: string[]): Promise<void>;
}

export const roleOf = ({ qualifier }: Use): Role => (qualifier ? 'qualifiers' : 'predicates');

export const statementOf = ({ fact, qualifier }: Use): Statement =>
  qualifier ? { ...qualifier, subject: aboutFact(fact) } : fact;

/** Undefined for a fact with no sentence that the models can read. */
export const evidenceOf = ({ quote: { text }, context, quotesRow }: SourcedFact): Evidence | undefined =>
  quotesRow || !isEnglish(text) ? undefined : { text, context };

const BATCH = 128;
const READINGS = 6;
const NEAR = 5;
const TYPES = 12;
const QUERIES = 6;

/** By direction for the label, the same for the sentence, the near names, then the two ends' types. */
type Stored = Scored[][];

/** The aligner and the checker, for one ontology. Neither reads the same input twice. */
export class FactReader {
  private readonly known = new Map<string, string>();
  private readonly tables = new Map<Role | 'types', TermTable>();
  private terms?: string;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly models: ReadingModels,
    private readonly memory: ReadingMemory,
    private readonly onProgress: (count: number) => Promise<void>,
  ) {}

  async read(uses: Use[]): Promise<Guesses[]> {
    if (uses.length === 0) return [];
    const { types, predicates } = this.vocabulary.ontology;
    this.terms ??= digest([READERS.aligner, [...types.values()], [...predicates.values()]]);
    const keyOf = (use: Use): string =>
      digest([this.terms, roleOf(use), partsOf(statementOf(use)), !use.fact.quotesRow && use.fact.quote.text]);
    const stored = await this.remembered(uses, keyOf, (fresh) => this.guess(fresh));
    return stored.map((text, at) => this.guessesOf(JSON.parse(text) as Stored, roleOf(uses[at])));
  }

  /** For each claim, the log odds that its evidence supports it. */
  async check(claims: Claim[]): Promise<number[]> {
    const keyOf = ({ statement, evidence }: Claim): string =>
      digest([READERS.checker, partsOf(statement), statement.qualifiers, evidence.text, evidence.context]);
    const stored = await this.remembered(claims, keyOf, async (fresh) => {
      const odds = await this.models.readers.check(
        fresh.map(({ statement, evidence }) => claimPieces(statement, evidence)),
      );
      return odds.map((one) => one.toFixed(2));
    });
    return stored.map(Number);
  }

  private async remembered<Input>(
    inputs: Input[],
    keyOf: (input: Input) => string,
    work: (fresh: Input[]) => Promise<string[]>,
  ): Promise<string[]> {
    const keys = inputs.map(keyOf);
    const inputOf = new Map(keys.map((key, at) => [key, inputs[at]]));
    for (const batch of chunks(unique(keys.filter((key) => !this.known.has(key))), BATCH)) {
      (await this.memory.find(batch)).forEach((value, at) => value !== null && this.known.set(batch[at], value));
      const fresh = batch.filter((key) => !this.known.has(key));
      if (fresh.length === 0) continue;
      const values = await work(fresh.map((key) => inputOf.get(key)!));
      fresh.forEach((key, at) => this.known.set(key, values[at]));
      await this.memory.keep(fresh, values);
      await this.onProgress(fresh.length);
    }
    return keys.map((key) => this.known.get(key)!);
  }

  private async guess(uses: Use[]): Promise<string[]> {
    const all = await this.models.readers.queries(
      uses.map((use) => factPieces(statementOf(use), evidenceOf(use.fact)?.text)),
    );
    const width = all[0].length / QUERIES;
    const queries = (at: number, from: number, count: number): Float32Array[] =>
      Array.from({ length: count }, (_, step) => all[at].subarray((from + step) * width, (from + step + 1) * width));

    const stored: Stored[] = uses.map(() => []);
    for (const [role, places] of groupBy(uses.keys(), (at) => roleOf(uses[at]))) {
      const table = this.table(role);
      const labels = places.map((at) => statementOf(uses[at]).predicate);
      const near = await table.nearest(labels, NEAR);
      // A term with a name like the label is always scored, however low the aligner ranks it.
      const always = labels.flatMap((label, row) => {
        const named = this.vocabulary.named(role, label).map(({ value }) => table.positionOf(value.predicate.iri));
        return Array<number[]>(4).fill([...named, ...near[row].map(([term]) => term)]);
      });
      const ranked = await table.rank(
        places.flatMap((at) => queries(at, 0, 4)),
        READINGS,
        always,
      );
      places.forEach((at, row) => stored[at].push(...ranked.slice(4 * row, 4 * row + 4), near[row]));
    }
    const types = await this.table('types').rank(
      uses.flatMap((_, at) => queries(at, 4, 2)),
      TYPES,
    );
    return stored.map((lists, at) => JSON.stringify([...lists, types[2 * at], types[2 * at + 1]]));
  }

  private guessesOf(stored: Stored, role: Role): Guesses {
    const { ontology } = this.vocabulary;
    const [predicates, types] = [this.table(role), this.table('types')];
    const readings = (first: number): Guess<Reading>[] =>
      (role === 'qualifiers' ? [false] : [false, true])
        .flatMap((reversed) =>
          stored[first + Number(reversed)].map(([term, odds]) => ({
            value: { predicate: ontology.predicate(predicates.iriAt(term)), reversed },
            odds,
          })),
        )
        .sort((a, b) => b.odds - a.odds);
    const typesOf = (list: Scored[]): Guess<string>[] =>
      withLead(
        list.map(([term, odds]) => ({ value: types.iriAt(term), odds })),
        ontology,
      );
    const nearness = new Map(stored[4].map(([term, cosine]) => [predicates.iriAt(term), cosine]));
    return { byLabel: readings(0), bySentence: readings(2), types: [typesOf(stored[5]), typesOf(stored[6])], nearness };
  }

  private table(kind: Role | 'types'): TermTable {
    return upsert(
      this.tables,
      kind,
      () => new TermTable(this.vocabulary.termsOf(kind), this.vocabulary.ontology, this.models),
    );
  }
}

/** The odds of "none of these types", against which a leader is held when it has no better rival. */
const NO_TYPE = -3;

/** In training, "person" shares its odds with a hundred occupations. In a small ontology, a clear lead says as much. */
function withLead(guesses: Guess<string>[], ontology: Ontology): Guess<string>[] {
  if (guesses.length === 0) return guesses;
  const [first, ...rest] = guesses;
  const rival = rest.find(
    ({ value }) => !ontology.lineage(value).has(first.value) && !ontology.lineage(first.value).has(value),
  );
  return [
    { ...first, odds: Math.max(first.odds, first.odds - Math.max(NO_TYPE, rival?.odds ?? NO_TYPE) - 1) },
    ...rest,
  ];
}

const partsOf = ({ subject, subjectType, predicate, object, objectType }: Statement): unknown[] => [
  subject,
  subjectType,
  predicate,
  object,
  objectType,
];
