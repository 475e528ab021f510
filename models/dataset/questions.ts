import type { Relation as LinkRelation } from '../../src/graph/links.js';
import { unique } from '../../src/runtime/collections.js';
import { Verb } from './english.js';
import { Grammar, Unsayable, type NounPhrase } from './grammar.js';
import { Hop } from './hop.js';
import type { Kind } from './lexicon.js';
import type { Random } from './random.js';
import { isValue, type Fact, type QualifierRole, type Relation, type World } from './world.js';

/** Tells whether a step in the stored graph is the one that a question means. */
export type StepTest = (relation: LinkRelation, backward: boolean) => boolean;

export interface Generated {
  question: string;
  /** Each topic, with the steps that the question asks for from it. No steps when no route should be believed. */
  topics: { name: string; steps?: StepTest[] }[];
  answers: string[];
}

const QUALIFIER_QUESTIONS: Record<QualifierRole, string[]> = {
  at: ['when', 'when', 'in what year', 'in which year', 'what year', 'on what date'],
  start: ['since when', 'from when', 'from what year'],
  end: ['until when', 'until what year'],
  price: ['for how much', 'at what price', 'for what amount'],
  role: ['in what role', 'as what', 'in what position'],
  place: ['where', 'in what place'],
};

/** Kinds that a question may ask for in place of the one that the graph holds. */
const OTHER_KINDS: Record<string, string[]> = {
  who: ['company', 'country', 'city', 'film', 'university'],
  org: ['person', 'city', 'country'],
  where: ['country', 'city', 'continent', 'year', 'company'],
  when: ['city', 'country', 'person'],
  what: ['person', 'city', 'country', 'year', 'company'],
};

/** Narrows a question in a way that the graph says nothing about. */
const CONDITIONS = [
  'in 1987',
  'before 2001',
  'after 1994',
  'during the war',
  'in secret',
  'without permission',
  'last winter',
  'by accident',
  'for free',
  'twice',
];
const MODIFIERS = [
  'French',
  'Japanese',
  'female',
  'retired',
  'small',
  'red',
  'illegal',
  'foreign',
  'bankrupt',
  'Swedish',
  'cheap',
  'unpaid',
];

/** Makes questions about a world. About a third of them have no answer in its graph. */
export class Questions {
  private readonly grammar: Grammar;
  private readonly hops: Hop[];

  constructor(
    private readonly world: World,
    private readonly random: Random,
  ) {
    this.grammar = new Grammar(random);
    this.hops = world.relations.flatMap((relation) => [new Hop(relation, false), new Hop(relation, true)]);
  }

  /** Undefined when the world has nothing for the form that was drawn. */
  next(): Generated | undefined {
    const forms: [number, () => Generated | undefined][] = [
      [28, () => this.chain(1)],
      [27, () => this.chain(2)],
      [9, () => this.chain(3)],
      [4, () => this.sharing()],
      [16, () => this.both()],
      [8, () => this.qualified()],
      [3, () => this.otherKind()],
      [6, () => this.narrowed()],
    ];
    try {
      const generated = this.random.pick(forms.flatMap(([weight, form]) => Array<typeof form>(weight).fill(form)))();
      return generated && { ...generated, question: this.grammar.finish(generated.question) };
    } catch (error) {
      if (error instanceof Unsayable) return undefined;
      throw error;
    }
  }

  private pickHop(fits: (hop: Hop) => boolean): Hop {
    const { random } = this;
    const stored = random.chance(0.85);
    const fitting = this.hops.filter((hop) => fits(hop) && !(isValue(hop.near) && random.chance(0.7)));
    const preferred = fitting.filter((hop) => hop.relation.predicates.length > 0 === stored);
    if (fitting.length === 0) throw new Unsayable();
    return random.pick(preferred.length > 0 ? preferred : fitting);
  }

  private walk(length: number): Hop[] {
    const hops = [this.pickHop(({ far }) => length === 1 || !isValue(far))];
    while (hops.length < length) {
      const last = hops.length === length - 1;
      hops.push(this.pickHop(({ near, far }) => near === hops.at(-1)!.far && (last || !isValue(far))));
    }
    return hops;
  }

  /** Mostly a thing from which the walk leads somewhere, and sometimes one whose fact is missing. */
  private start(hops: Hop[]): string {
    const members = this.world.members.get(hops[0].near)!;
    const leading = members.filter((name) => follow(name, hops, false).length > 0);
    return this.random.pick(leading.length > 0 && this.random.chance(0.8) ? leading : members);
  }

  private about(name: string, hops: Hop[], question: string): Generated {
    return { question, topics: [{ name, steps: hops.map(stepTest) }], answers: follow(name, hops) };
  }

  private phrase(name: string, kind: Kind, hops: Hop[]): NounPhrase {
    return hops.reduce((near, hop) => this.grammar.describe(hop, near), this.grammar.name(name, kind));
  }

  private chain(length: number): Generated {
    const hops = this.walk(length);
    const name = this.start(hops);
    return this.about(name, hops, this.grammar.ask(hops.at(-1)!, this.phrase(name, hops[0].near, hops.slice(0, -1))));
  }

  private sharing(): Generated {
    const { grammar } = this;
    const shared = this.pickHop(({ near, far }) => !isValue(near) && !isValue(far));
    const onward = this.random.chance(0.5) ? [this.pickHop(({ near }) => near === shared.near)] : [];
    const hops = [shared, shared.reversed, ...onward];
    const name = this.start(hops);
    const near = grammar.name(name, shared.near);
    const question =
      onward.length > 0
        ? grammar.ask(onward[0], grammar.describeSharing(shared, near))
        : grammar.askSharing(shared, near);
    return this.about(name, hops, question);
  }

  private both(): Generated | undefined {
    const { random } = this;
    const first = this.pickHop(({ far }) => !isValue(far));
    const second = this.pickHop(({ far }) => far === first.far);
    const before = random.chance(0.12) ? [this.pickHop(({ far }) => far === second.near && !isValue(far))] : [];
    const walks = [[first], [...before, second]];
    const a = this.start(walks[0]);
    const members = this.world.members.get(walks[1][0].near)!.filter((name) => name !== a);
    const meeting = members.filter((name) =>
      follow(name, walks[1], false).some((end) => first.from([a]).includes(end)),
    );
    const b = random.pick(meeting.length > 0 && random.chance(0.9) ? meeting : members);
    if (!b) return undefined;
    const question = this.grammar.askBoth(
      [first, second],
      [this.phrase(a, first.near, []), this.phrase(b, walks[1][0].near, before)],
    );
    // The graph may not know one of the names. Then its condition cannot be checked.
    if (random.chance(0.12)) return { question, topics: [{ name: random.pick([a, b]) }], answers: [] };
    const topics = [a, b].map((name, index) => ({ name, steps: walks[index].map(stepTest) }));
    return { question, topics, answers: follow(a, walks[0]).filter((end) => follow(b, walks[1]).includes(end)) };
  }

  private qualified(): Generated | undefined {
    const { random, grammar, world } = this;
    const hop = this.pickHop(
      ({ relation, verbs }) => relation.entry.marks.includes('@') && verbs.length > 0 && relation.facts.length > 0,
    );
    const qualifiedFacts = hop.relation.facts.filter(({ qualifiers }) => Object.keys(qualifiers).length > 0);
    const fact = random.pick(qualifiedFacts.length > 0 ? qualifiedFacts : hop.relation.facts);
    const roles = Object.keys(fact.qualifiers) as QualifierRole[];
    if (roles.length === 0 && random.chance(0.7)) return undefined;
    const role = random.pick(roles.length > 0 && random.chance(0.85) ? roles : (['at', 'price', 'place'] as const));
    const ends = (of: Fact): string[] => (hop.backward ? [of.object, of.subject] : [of.subject, of.object]);
    const [near, far] = ends(fact);
    const stored = hop.relation.predicates.length > 0 ? hop.relation.facts : [];
    // "When" is also asked of the start of something that lasts.
    const meant: QualifierRole[] = role === 'at' ? ['at', 'start'] : [role];
    const toValue = (from: Hop, backward = false): StepTest[] => [
      qualifierTest(
        from,
        meant.map((one) => world.qualifierNames[one]),
        backward,
      ),
    ];
    const valuesOf = (facts: Fact[]): string[] =>
      facts.flatMap(({ qualifiers }) => meant.flatMap((one) => qualifiers[one] ?? []));
    const verb = random.pick(hop.verbs);
    const wh = random.pick(role === 'start' && random.chance(0.4) ? QUALIFIER_QUESTIONS.at : QUALIFIER_QUESTIONS[role]);

    if (role === 'at' && fact.qualifiers.at && random.chance(0.4)) {
      const year = fact.qualifiers.at;
      return {
        question: `${grammar.ask(hop, grammar.name(near, hop.near))} in ${year}`,
        topics: [
          { name: near, steps: [stepTest(hop)] },
          { name: year, steps: toValue(hop.reversed, true) },
        ],
        answers: stored
          .filter((other) => ends(other)[0] === near && valuesOf([other]).includes(year))
          .map((other) => ends(other)[1]),
      };
    }
    if (verb.preposition === 'by' && random.chance(0.6)) {
      const answers = valuesOf(stored.filter((other) => ends(other)[0] === near));
      return {
        question: `${wh} ${grammar.statement(verb, near)}`,
        topics: [{ name: near, steps: toValue(hop) }],
        answers,
      };
    }
    const phased = { start: 'start', end: 'stop' }[role as string];
    const question =
      phased && !verb.isCopular && random.chance(0.5)
        ? `when ${grammar.statement(new Verb(`${phased} ${verb.reduced}`), near, far)}`
        : `${wh} ${grammar.statement(verb, near, far)}`;
    const topics = [
      { name: near, steps: toValue(hop) },
      { name: far, steps: toValue(hop.reversed) },
    ];
    return { question, topics, answers: valuesOf(stored.filter((other) => other === fact)) };
  }

  /** "In which country was X born?", where the graph gives a city. */
  private otherKind(): Generated | undefined {
    const { random, world } = this;
    const hop = this.pickHop(({ far, relation }) => far.asks !== 'number' && relation.predicates.length > 0);
    const kind = world.lexicon.kinds.get(random.pick(OTHER_KINDS[hop.far.asks]))!;
    const sameThing = (other: Hop): boolean =>
      other.near === hop.near && other.far.asks === kind.asks && other.relation !== hop.relation;
    if (
      kind === hop.far ||
      this.hops.some(sameThing) ||
      (kind.asks === 'where' && /region|site|building/.test(hop.far.name) && kind.name === 'city')
    )
      return undefined;
    const name = this.start([hop]);
    const question = this.grammar.ask(hop, this.grammar.name(name, hop.near), kind.nouns[0]);
    const within = this.hops.find(
      ({ near, far, backward, nouns }) => near === hop.far && far === kind && !backward && nouns[0] === kind.name,
    );
    return within ? this.about(name, [hop, within], question) : { question, topics: [{ name }], answers: [] };
  }

  private narrowed(): Generated {
    const { random, grammar, world } = this;
    const hop = this.pickHop(({ far, relation }) => !isValue(far) && relation.predicates.length > 0);
    const name = this.start([hop]);
    const near = grammar.name(name, hop.near);
    const stranger = (kind: string): string => world.names.next(world.lexicon.kinds.get(kind)!);
    const question = random.pick([
      () => `${grammar.ask(hop, near)} ${random.pick(CONDITIONS)}`,
      () => `${grammar.ask(hop, near)} in ${stranger(random.pick(['city', 'year']))}`,
      () => `${grammar.ask(hop, near)} ${random.pick(['with', 'for'])} ${stranger('company')}`,
      () => grammar.ask(hop, near, `${random.pick(MODIFIERS)} ${random.pick(hop.far.nouns)}`),
      () => `why ${grammar.statement(random.pick([...hop.verbs, new Verb('exist')]), near.text)}`,
    ])();
    return { question, topics: [{ name }], answers: [] };
  }
}

/** Where hops lead from a name, never by way of that name. With `stored`, only by the facts that the graph holds. */
function follow(name: string, hops: Hop[], stored = true): string[] {
  if (stored && hops.some(({ relation }) => relation.predicates.length === 0)) return [];
  return hops.reduce((names, hop) => unique(hop.from(names)).filter((next) => next !== name), [name]);
}

const isSymmetric = ({ entry }: Relation): boolean => entry.marks.includes('=');

const stepTest =
  (hop: Hop): StepTest =>
  ({ label, qualifier }, backward) =>
    !qualifier &&
    hop.relation.predicates.some(
      (name) => name.label === label && (isSymmetric(hop.relation) || (name.reversed !== hop.backward) === backward),
    );

/** The step between the near end of a hop and the value of one of its qualifiers. */
const qualifierTest =
  (hop: Hop, labels: string[], fromValue: boolean): StepTest =>
  ({ label, qualifier }, backward) =>
    backward === fromValue &&
    labels.includes(qualifier?.label ?? '') &&
    hop.relation.predicates.some(
      (name) =>
        name.label === label &&
        (isSymmetric(hop.relation) || (name.reversed !== hop.backward) === (qualifier!.from === 'object')),
    );
