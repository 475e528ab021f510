import type { LabelledTriple } from '../../src/graph/labelled-graph.js';
import { unique, uniqueBy, upsert } from '../../src/runtime/collections.js';
import { allPhrases, type Entry, type PredicateName } from './entry.js';
import type { Field } from './field.js';
import { isValue, type Kind, type Lexicon } from './lexicon.js';
import { lookalikeOf, twinsOf } from './lookalikes.js';
import { Names } from './names.js';
import { mayMeanTheSame } from './neighbours.js';
import { predicateNames } from './predicate-names.js';
import { QUALIFIER_NAMES, QUALIFIER_SETS, VALUE_KINDS, type QualifierRole } from './qualifiers.js';
import type { Random } from './random.js';

export interface Fact {
  subject: string;
  object: string;
  qualifiers: Partial<Record<QualifierRole, string>>;
}

export interface Relation {
  subject: Kind;
  object: Kind;
  entry: Entry;
  facts: Fact[];
  /** What the graph calls it. Empty for a relation that is true in the world and missing from the graph. */
  predicates: PredicateName[];
}

/** A small made-up graph, and the relations that it leaves out. */
export class World {
  readonly relations: Relation[] = [];
  readonly members = new Map<Kind, string[]>();
  readonly qualifierNames: Record<QualifierRole, string>;
  readonly typed: boolean;
  readonly names: Names;

  constructor(
    readonly lexicon: Lexicon,
    private readonly random: Random,
    readonly field?: Field,
  ) {
    this.names = new Names(lexicon, random);
    this.typed = random.chance(0.3);
    const qualifierNames = Object.entries(QUALIFIER_NAMES).map(([role, names]) => [role, random.pick(names)]);
    this.qualifierNames = Object.fromEntries(qualifierNames);
    if (field) this.adopt(field);
    else this.invent();
  }

  get triples(): LabelledTriple[] {
    return this.relations.flatMap(({ facts, predicates }) =>
      facts.flatMap((fact, index) =>
        // Of two names for one relation, a fact may use either or both.
        predicates
          .filter((_, position) => predicates.length === 1 || index % 3 !== position)
          .map(({ label, reversed }) => ({
            subject: reversed ? fact.object : fact.subject,
            predicate: label,
            object: reversed ? fact.subject : fact.object,
            qualifiers: Object.entries(fact.qualifiers).map(([role, object]) => ({
              predicate: this.qualifierNames[role as QualifierRole],
              object,
            })),
          })),
      ),
    );
  }

  get types(): Map<string, string> {
    const kinds = [...this.members].filter(([kind]) => this.typed && kind.name !== 'category');
    return new Map(kinds.flatMap(([kind, names]) => names.map((name) => [name, kind.nouns[0]])));
  }

  private adopt({ entries, kinds }: Field): void {
    const { random } = this;
    const share = random.pick([0.25, 0.7, 0.8, 0.9, 0.9]);
    for (const entry of entries) {
      const [subject, object] = [entry.subjects, entry.objects].map(([name]) => kinds.get(name)!);
      const predicates = random.chance(share) ? [random.pick(entry.names!)] : [];
      const isTaken = this.relations.some(
        (other) => other.predicates[0]?.label === predicates[0]?.label && predicates[0],
      );
      if (!isTaken)
        this.relations.push({ subject, object, entry, predicates, facts: this.factsOf(entry, subject, object) });
    }
  }

  private invent(): void {
    const { random, lexicon } = this;
    const size = random.between(1, 12);
    const invented = random.pick([0, 0, 0.2, 0.5, 0.9]);
    this.add(random.pick(lexicon.relations), true);
    for (let tries = 0; tries < 80 && this.relations.length < size; tries++) this.add(this.nextEntry(invented), true);
    for (const { entry, subject, object } of random.sample(this.relations, 6)) {
      const lookalike = lookalikeOf(entry, subject, object, lexicon, random);
      if (lookalike) this.add(lookalike, random.chance(0.35), subject, object);
    }
    const { entry, subject, object } = random.pick(this.relations);
    for (const [at, twin] of twinsOf(entry, object, lexicon, random).entries())
      this.add(twin, at === 0 || random.chance(0.3), subject, object);
  }

  private get kinds(): Kind[] {
    return [...this.members.keys()].filter((kind) => !isValue(kind));
  }

  private nextEntry(invented: number): Entry {
    const { random, lexicon } = this;
    if (random.chance(0.05)) return random.pick(lexicon.generic.filter(({ marks }) => marks.includes('=')));
    if (random.chance(invented))
      return random.pick(
        random.pick([lexicon.generic, lexicon.generic, lexicon.dictionary, lexicon.dictionary, lexicon.wikidata]),
      );
    const { name } = random.pick(this.kinds);
    const touching = lexicon.relations.filter((entry) => [...entry.subjects, ...entry.objects].includes(name));
    return random.pick(touching.length > 0 ? touching : lexicon.generic);
  }

  private add(entry: Entry, stored: boolean, likeSubject?: Kind, likeObject?: Kind): void {
    const { random, lexicon } = this;
    const choose = (names: string[], like?: Kind): Kind => {
      if (like && (names.length === 0 ? !isValue(like) : names.includes(like.name))) return like;
      const options =
        names.length > 0
          ? names.map((name) => lexicon.kinds.get(name)!)
          : [...lexicon.kinds.values()].filter((kind) => !isValue(kind));
      const present = options.filter((kind) => this.members.has(kind));
      return random.pick(present.length > 0 && random.chance(0.8) ? present : options);
    };
    const subject = choose(entry.subjects, likeSubject);
    // Between things of one kind, only the grammar tells which way a relation runs.
    const object = choose(
      entry.objects,
      likeObject ?? (random.chance(0.45) || entry.marks.includes('=') ? subject : undefined),
    );
    // Two relations with one phrase would make a question mean either.
    const clashes = (other: Relation): boolean =>
      other.entry === entry ||
      (entry.subjects.length + other.entry.subjects.length < 2 && !likeSubject && mayMeanTheSame(entry, other.entry)) ||
      (isValue(other.object) === isValue(object) &&
        allPhrases(other.entry).some((phrase) => allPhrases(entry).includes(phrase)));
    if (this.relations.some(clashes)) return;
    const copies = !stored ? 0 : random.chance(0.15) ? 2 : 1;
    const options = predicateNames(entry.phrases, object, random);
    const predicates = uniqueBy(random.sample(options, copies), ({ label }) => label);
    this.relations.push({ subject, object, entry, predicates, facts: this.factsOf(entry, subject, object) });
  }

  private membersOf(kind: Kind): string[] {
    return upsert(this.members, kind, () =>
      unique(Array.from({ length: this.random.between(4, 9) }, () => this.names.next(kind))),
    );
  }

  private factsOf({ marks }: Entry, subjectKind: Kind, objectKind: Kind): Fact[] {
    const { random } = this;
    const objects = this.membersOf(objectKind);
    const coverage = random.pick([0.4, 0.7, 0.9]);
    const isQualified = marks.includes('@') && !isValue(objectKind) && random.chance(this.field ? 0.2 : 0.5);
    const roles = isQualified ? random.pick(QUALIFIER_SETS) : [];
    const qualifiers = (): Fact['qualifiers'] =>
      Object.fromEntries(
        roles
          .filter(() => random.chance(0.8))
          .map((role) => [role, random.pick(this.membersOf(this.lexicon.kinds.get(VALUE_KINDS[role])!))]),
      );
    return this.membersOf(subjectKind)
      .filter(() => random.chance(coverage))
      .flatMap((subject) =>
        random
          .sample(objects, marks.includes('1') ? 1 : random.between(1, 3))
          .filter((object) => object !== subject)
          .map((object) => ({ subject, object, qualifiers: qualifiers() })),
      );
  }
}
