import type { LabelledTriple } from '../../src/graph/labelled-graph.js';
import { contentWords, foldedWords } from '../../src/graph/words.js';
import { unique, upsert } from '../../src/runtime/collections.js';
import { Verb } from './english.js';
import { entryOf, type Entry, type Kind, type Lexicon, type Phrases } from './lexicon.js';
import { Names } from './names.js';
import type { Random } from './random.js';

export interface Fact {
  subject: string;
  object: string;
  qualifiers: Partial<Record<QualifierRole, string>>;
}

export const QUALIFIER_NAMES = {
  at: ['point in time', 'date', 'time', 'year', 'when'],
  start: ['start time', 'start date', 'since', 'from'],
  end: ['end time', 'end date', 'until'],
  price: ['price', 'amount', 'cost'],
  role: ['role', 'as', 'position'],
  place: ['location', 'place'],
};

export type QualifierRole = keyof typeof QUALIFIER_NAMES;

export interface Relation {
  subject: Kind;
  object: Kind;
  entry: Entry;
  facts: Fact[];
  /** What the graph calls it. Empty for a relation that is true in the world and missing from the graph. */
  predicates: { label: string; reversed: boolean }[];
}

export const isValue = ({ asks }: Kind): boolean => asks === 'when' || asks === 'number';

const allPhrases = ({ phrases }: Entry): string[] => [...phrases.n, ...phrases.r, ...phrases.v, ...phrases.b].map(bare);

export const bare = (phrase: string): string => phrase.replace('~', '');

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
  ) {
    this.names = new Names(random);
    this.typed = random.chance(0.4);
    const qualifierNames = Object.entries(QUALIFIER_NAMES).map(([role, names]) => [role, random.pick(names)]);
    this.qualifierNames = Object.fromEntries(qualifierNames);
    const size = random.between(4, 13);
    const invented = random.pick([0, 0.1, 0.3, 0.9]);
    this.add(random.pick(lexicon.relations), true);
    for (let tries = 0; tries < 80 && this.relations.length < size; tries++) this.add(this.nextEntry(invented), true);
    for (const relation of random.sample(this.relations, 4)) this.addLookalike(relation);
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

  private get kinds(): Kind[] {
    return [...this.members.keys()].filter((kind) => !isValue(kind));
  }

  private nextEntry(invented: number): Entry {
    const { random, lexicon } = this;
    if (random.chance(invented)) return random.pick(random.chance(0.7) ? lexicon.generic : lexicon.wikidata);
    const { name } = random.pick(this.kinds);
    const touching = lexicon.relations.filter((entry) => [...entry.subjects, ...entry.objects].includes(name));
    return random.pick(touching.length > 0 ? touching : lexicon.generic);
  }

  /** A relation easily taken for another: one between the same kinds, one that shares a word, or a hedged form. */
  private addLookalike({ subject, object, entry }: Relation): void {
    const { random, lexicon } = this;
    const words = contentWords(allPhrases(entry).flatMap(foldedWords));
    const fits = (other: Entry): boolean =>
      other.objects.length === 0
        ? !isValue(object)
        : other.objects.some((name) => lexicon.kinds.get(name)!.asks === object.asks);
    const [verb] = entry.phrases.v.map(bare).filter((phrase) => !phrase.startsWith('be '));
    const [noun] = entry.phrases.n.map(bare);
    const options = [
      lexicon.relations.filter((other) => other.subjects.includes(subject.name) && fits(other)),
      lexicon.relations.filter((other) => other.subjects.includes(subject.name) && other.objects.includes(object.name)),
      [...lexicon.relations, ...(random.chance(0.4) ? lexicon.wikidata : [])].filter(
        (other) =>
          (other.subjects.length === 0 || other.subjects.includes(subject.name)) &&
          allPhrases(other).some((phrase) => phrase.split(' ').some((word) => words.includes(word))),
      ),
      entry.subjects.length === 0 ? lexicon.generic.filter(fits) : [],
      random.chance(0.35) ? hedged(verb, noun, object) : [],
    ].filter((entries) => entries.length > 0);
    if (options.length > 0) this.add(random.pick(random.pick(options)), random.chance(0.35), subject, object);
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
    const object = choose(entry.objects, likeObject);
    // Two relations with one phrase would make a question mean either.
    const clashes = (other: Relation): boolean =>
      other.entry === entry ||
      (isValue(other.object) === isValue(object) &&
        allPhrases(other.entry).some((phrase) => allPhrases(entry).includes(phrase)));
    if (this.relations.some(clashes)) return;
    const copies = !stored ? 0 : random.chance(0.15) ? 2 : 1;
    const options = predicateNames(entry.phrases, object, random);
    const predicates = random
      .sample(options, copies)
      .filter(({ label }, at, all) => all.findIndex((other) => other.label === label) === at);
    this.relations.push({ subject, object, entry, predicates, facts: this.factsOf(entry, subject, object) });
  }

  private membersOf(kind: Kind): string[] {
    return upsert(this.members, kind, () =>
      unique(Array.from({ length: this.random.between(5, 12) }, () => this.names.next(kind))),
    );
  }

  private factsOf({ marks }: Entry, subjectKind: Kind, objectKind: Kind): Fact[] {
    const { random } = this;
    const objects = this.membersOf(objectKind);
    const coverage = random.pick([0.3, 0.6, 0.9]);
    const roles = random.pick<QualifierRole[]>([
      [],
      [],
      ['at'],
      ['start', 'end'],
      ['at', 'price'],
      ['start', 'role'],
      ['at', 'place'],
    ]);
    const valueKinds = { at: 'year', start: 'year', end: 'year', price: 'number', role: 'office', place: 'city' };
    const qualifiers = (): Fact['qualifiers'] =>
      Object.fromEntries(
        roles
          .filter(() => marks.includes('@') && random.chance(0.75))
          .map((role) => [role, random.pick(this.membersOf(this.lexicon.kinds.get(valueKinds[role])!))]),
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

function hedged(verb: string | undefined, noun: string | undefined, object: Kind): Entry[] {
  const verbs = ['plan to', 'refuse to', 'fail to', 'want to', 'try to', 'agree to', 'do not'];
  const nouns =
    object.asks === 'who'
      ? ['former', 'deputy', 'assistant', 'vice', 'proposed']
      : ['former', 'planned', 'proposed', 'alleged'];
  return [
    ...(verb ? verbs.map((hedge) => entryOf({ v: [`${hedge} ${verb}`] }, [object.name])) : []),
    ...(noun ? nouns.map((hedge) => entryOf({ n: [`${hedge} ${noun}`] }, [object.name])) : []),
  ];
}

/** The names that people give such a predicate, in either direction. */
function predicateNames(phrases: Phrases, object: Kind, random: Random): Relation['predicates'] {
  const usable = (group: string[]): string[] => group.filter((phrase) => !phrase.startsWith('~'));
  const ofNoun = (noun: string): string => (random.chance(0.8) ? noun : `has ${noun}`);
  const ofInverse = (noun: string): string => (random.chance(0.8) ? `${noun} of` : `is ${noun} of`);
  const ofVerb = (verb: Verb): string =>
    verb.isCopular && random.chance(0.8) ? verb.reduced : verb.finite({ past: random.chance(0.45), plural: false });
  const verbs = (group: string[]): Verb[] => usable(group).map((phrase) => new Verb(phrase));
  const passives = (group: string[]): Verb[] => verbs(group).flatMap((verb) => verb.passive ?? []);
  const forward = [
    ...phrases.t,
    ...usable(phrases.n).map(ofNoun),
    ...usable(phrases.r).map(ofInverse),
    ...[...verbs(phrases.v), ...passives(phrases.b)].map(
      (verb) => ofVerb(verb) + (random.chance(0.07) ? ` ${object.nouns[0]}` : ''),
    ),
  ];
  const backward = [
    ...usable(phrases.n)
      .map(ofInverse)
      .filter(() => random.chance(0.5)),
    ...usable(phrases.r).map(ofNoun),
    ...[...verbs(phrases.b), ...passives(phrases.v)].map(ofVerb),
  ];
  return [
    ...forward.map((label) => ({ label, reversed: false })),
    ...(isValue(object) ? [] : backward).map((label) => ({ label, reversed: true })),
  ];
}
