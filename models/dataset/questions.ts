import { Verb } from './english.js';
import type { Generated } from './gold.js';
import type { Hop } from './hop.js';
import { anyNoun, isValue, listOf } from './lexicon.js';
import { Unsayable } from './phrasing.js';
import { qualifiedQuestion } from './qualified.js';
import { Walks } from './walks.js';

/** Kinds that a question may ask for in place of the one that the graph holds. */
const OTHER_KINDS: Record<string, string[]> = {
  who: ['company', 'country', 'city', 'film', 'university'],
  org: ['person', 'city', 'country'],
  where: ['country', 'city', 'continent', 'year', 'company'],
  when: ['city', 'country', 'person'],
  what: ['person', 'city', 'country', 'year', 'company'],
};

/** Narrows a question in a way that the graph says nothing about. */
const CONDITIONS = listOf(`in 1987, before 2001, after 1994, during the war, in secret, without permission, last winter,
  by accident, for free, twice, at night, on weekends, illegally, in an emergency, by mistake, on behalf of the government,
  at auction, for scrap, by hand, on credit, in person, at a loss, for charity, under a false name, by post`);
const MODIFIERS =
  listOf(`French, Japanese, female, retired, small, red, illegal, foreign, bankrupt, Swedish, cheap, unpaid,
  damaged, temporary, cancelled, electric, rural, junior, obsolete, wooden, private, overdue, German, disputed`);

/** Makes questions about a world. Many of them have no answer in its graph. */
export class Questions extends Walks {
  /** Throws `Unsayable` when the world has nothing for the form that was drawn. */
  next(): Generated {
    const natural = this.world.field ? 1 : 0;
    const forms: [number, () => Generated][] = [
      [30, () => this.chain(1)],
      [7, () => this.turned()],
      [25, () => this.chain(2)],
      [7, () => this.chain(3)],
      [4, () => this.sharing()],
      [12, () => this.both()],
      [10, () => this.qualified()],
      [natural ? 3 : 8, () => this.otherKind()],
      [natural ? 0 : 5, () => this.cityOrCountry()],
      [7, () => this.narrowed()],
      [20 * natural, () => this.written()],
      [11 * natural, () => this.unanswerable()],
    ];
    const generated = this.random.pick(forms.flatMap(([weight, form]) => Array<typeof form>(weight).fill(form)))();
    return { ...generated, question: this.grammar.finish(generated.question) };
  }

  private chain(length: number): Generated {
    const hops = this.walk(length);
    const name = this.start(hops);
    return this.about(name, hops, this.grammar.ask(hops.at(-1)!, this.phrase(name, hops[0].near, hops.slice(0, -1))));
  }

  /** Asks the wrong way round, about a thing that stands only at the relation's far end. */
  private turned(): Generated {
    const { random, grammar, world } = this;
    const hop = this.pickHop(
      ({ near, far, relation }) => !isValue(near) && !isValue(far) && relation.predicates.length > 0,
    );
    const names = world.members
      .get(hop.far)!
      .filter((name) => hop.reversed.from([name]).length > 0 && hop.from([name]).length === 0);
    if (names.length === 0) throw new Unsayable();
    const name = random.pick(names);
    return this.about(
      name,
      [hop],
      grammar.ask(
        hop,
        grammar.name(name, hop.far),
        hop.near !== hop.far && random.chance(0.3) ? random.pick(hop.near.nouns) : undefined,
      ),
    );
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

  private both(): Generated {
    const { random, grammar } = this;
    const first = this.pickHop(({ far }) => !isValue(far));
    const second = this.pickHop(({ far }) => far === first.far);
    const before = random.chance(0.12) ? [this.pickHop(({ far }) => far === second.near && !isValue(far))] : [];
    const onward = random.chance(0.15) ? [this.pickHop(({ near }) => near === first.far)] : [];
    const walks = [[first], [...before, second]];
    const [a, b] = this.meetingStarts(walks);
    const nears = [this.phrase(a, first.near, []), this.phrase(b, walks[1][0].near, before)];
    const question = onward[0]
      ? grammar.ask(onward[0], grammar.describeBoth([first, second], nears))
      : grammar.askBoth([first, second], nears);
    return this.aboutBoth(
      [a, b],
      walks.map((walk) => [...walk, ...onward]),
      question,
    );
  }

  private written(): Generated {
    const { text, walks: written } = this.random.pick(this.world.field!.templates);
    const walks = written.map((walk) =>
      walk.map(({ entry, backward }) =>
        this.pickHop((hop) => hop.relation.entry === entry && hop.backward === backward),
      ),
    );
    if (walks.length === 1) {
      const name = this.start(walks[0]);
      return this.about(name, walks[0], text.replace('{}', name));
    }
    const [a, b] = this.meetingStarts(walks);
    return this.aboutBoth([a, b], walks, text.replace('{1}', a).replace('{2}', b));
  }

  private unanswerable(): Generated {
    const { text, kind } = this.random.pick(this.world.field!.unanswerable);
    const hop = this.pickHop(({ far }) => far.name === kind);
    const hops = this.random.chance(0.25) && !text.includes("{}'s") ? [hop] : [];
    const name = this.start(hops[0] ? hops : [hop.reversed]);
    const near = this.phrase(name, hops[0] ? hop.near : hop.far, hops);
    return { question: text.replace('{}', near.text), topics: [{ name }], answers: [] };
  }

  private qualified(): Generated {
    const isQualified = ({ relation }: Hop): boolean =>
      relation.facts.some(({ qualifiers }) => Object.keys(qualifiers).length > 0);
    const plain = this.random.chance(0.3);
    const hop = this.pickHop(
      (one) => !isValue(one.near) && !isValue(one.far) && one.relation.facts.length > 0 && (plain || isQualified(one)),
    );
    return qualifiedQuestion(hop, this.world, this.grammar, this.random);
  }

  /** "In which country was X born?", where the graph gives a city. */
  private otherKind(): Generated {
    const { random, world } = this;
    const isPlaceOf = ({ backward, nouns, far }: Hop): boolean =>
      !backward && far.asks === 'where' && [far.name, 'location'].includes(nouns[0]);
    const wider = random
      .sample(
        this.hops.filter((one) => isPlaceOf(one) && one.near.asks === 'where'),
        random.chance(0.7) ? 1 : 0,
      )
      .at(0);
    const hop = this.pickHop(
      ({ far, relation }) => (wider ? far === wider.near : far.asks !== 'number') && relation.predicates.length > 0,
    );
    const kind = wider?.far ?? world.lexicon.kinds.get(random.pick(OTHER_KINDS[hop.far.asks]))!;
    // Without types, only people, dates and real places show their kind.
    const showsKind =
      /^(?:who|when)$/.test(hop.far.asks) || (world.names.real > 0 && /^(?:city|country)$/.test(hop.far.name));
    if (!world.typed && !showsKind) throw new Unsayable();
    const sameThing = (other: Hop): boolean =>
      other.near === hop.near &&
      (wider ? other.far === kind : other.far.asks === kind.asks) &&
      other.relation !== hop.relation;
    if (
      kind === hop.far ||
      this.hops.some(sameThing) ||
      (!wider && kind.asks === 'where' && /region|site|building/.test(hop.far.name) && kind.name === 'city')
    )
      throw new Unsayable();
    const name = this.start([hop]);
    const near = this.grammar.name(name, hop.near);
    const asksAge = hop.far.asks === 'when' && random.chance(0.3);
    const question = asksAge
      ? `how ${random.pick(['old', 'old', 'long'])} is ${near.text}`
      : this.grammar.ask(hop, near, kind.nouns[0]);
    const within = this.hops.find((one) => one.near === hop.far && one.far === kind && isPlaceOf(one));
    return within ? this.about(name, [hop, within], question) : { question, topics: [{ name }], answers: [] };
  }

  /** The commonest case of it, asked both rightly and wrongly, so that only the answer's name tells them apart. */
  private cityOrCountry(): Generated {
    const { random, world } = this;
    const hop = this.pickHop(
      ({ far, near, relation }) =>
        /^(?:city|country)$/.test(far.name) && near !== far && relation.predicates.length > 0,
    );
    const kind = world.lexicon.kinds.get(random.pick(['city', 'country']))!;
    const within = this.hops.find(
      (one) => one.near === hop.far && one.far === kind && !one.backward && one.nouns[0] === 'country',
    );
    const isElsewhere = this.hops.some((other) => other.near === hop.near && other.far === kind && other !== hop);
    if (world.names.real === 0 || isElsewhere) throw new Unsayable();
    const name = this.start([hop]);
    const question = this.grammar.ask(hop, this.grammar.name(name, hop.near), kind.name);
    if (kind === hop.far) return this.about(name, [hop], question);
    return within ? this.about(name, [hop, within], question) : { question, topics: [{ name }], answers: [] };
  }

  private narrowed(): Generated {
    const { random, grammar, world } = this;
    const hop = this.pickHop(({ far, relation }) => !isValue(far) && relation.predicates.length > 0);
    const name = this.start([hop]);
    const near = grammar.name(name, hop.near);
    const stranger = (kind: string): string => world.names.next(world.lexicon.kinds.get(kind)!);
    const question = random.pick([
      () =>
        `${grammar.ask(hop, near)} ${random.pick(['at', 'for', 'during', 'with', 'after'])} ${random.pick(['', 'the '])}${anyNoun(world.lexicon, random)}`,
      () => `${grammar.ask(hop, near)} ${random.pick(CONDITIONS)}`,
      () => `${grammar.ask(hop, near)} in ${stranger(random.pick(['city', 'year']))}`,
      () => `${grammar.ask(hop, near)} ${random.pick(['with', 'for'])} ${stranger('company')}`,
      () => grammar.ask(hop, near, `${random.pick(MODIFIERS)} ${random.pick(hop.far.nouns)}`),
      () => `why ${grammar.statement(random.pick([...hop.verbs, new Verb('exist')]), near.text)}`,
    ])();
    return { question, topics: [{ name }], answers: [] };
  }
}
