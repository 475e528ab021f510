import { copula, indefinite, plural, Verb } from './english.js';
import type { Hop } from './hop.js';
import type { Kind } from './lexicon.js';
import { ALWAYS, Phrasing, type NounPhrase } from './phrasing.js';

/** Makes questions of the phrases. */
export class Grammar extends Phrasing {
  askSharing(hop: Hop, near: NounPhrase): string {
    const who = hop.near.asks === 'who' && this.random.chance(0.5);
    return this.either([
      [ALWAYS, () => this.askFor(this.describeSharing(hop, near), hop.near)],
      [hop.verbs, () => `${who ? 'who' : `which ${this.kind(hop.near, true)}`} ${this.sharing(hop, near, !who)}`],
      [
        hop.nouns,
        () => `which ${this.kind(hop.near, true)} have the same ${this.random.pick(hop.nouns)} as ${near.text}`,
      ],
    ]);
  }

  /** Asks for the far end of a hop. `kind` puts another noun in the question than the far end's own. */
  ask(hop: Hop, near: NounPhrase, kind?: string): string {
    const { random } = this;
    const many = random.chance(hop.isSingle && !near.plural ? 0.03 : 0.45);
    const which = `${random.pick(['which', 'which', 'what'])} ${kind ?? this.kind(hop.far, many)}`;
    const pronoun = { who: 'who', org: random.pick(['who', 'what']), what: 'what' }[hop.far.asks as string];
    const bareWh = kind === undefined && pronoun !== undefined && random.chance(0.55);
    const wh = bareWh ? pronoun : which;
    const [ofNear, ofFar] = [this.inflection(near.plural), this.inflection(many && !bareWh)];
    const adverb = kind === undefined && { where: 'where', when: 'when', org: 'where' }[hop.far.asks as string];
    const placed = hop.verbs.filter(
      ({ preposition, base }) => /^(?:in|at|on)$/.test(preposition ?? '') && !/^be (in|on)$/.test(base),
    );
    const plain = hop.far.asks === 'number' ? [] : hop.verbs;
    const inverse = hop.reversed.nouns;
    const named = (): string => this.askFor(this.describe(hop, near), hop.far);
    const subjectFirst = (): string => `${wh} ${this.finite(random.pick(hop.reversed.verbs), ofFar)} ${near.text}`;
    const objectFirst = (): string => `${wh} ${random.pick(plain).inverted(near.text, ofNear)}`;
    const adverbFirst = (): string => `${adverb} ${random.pick(placed).withoutPreposition.inverted(near.text, ofNear)}`;
    const prepositional = plain.filter((verb) => verb.preposition);
    return this.either([
      [kind ? [] : hop.nouns, named],
      [kind ? [] : hop.nouns, named],
      [kind || !random.chance(0.4) ? [] : ALWAYS, named],
      [hop.reversed.verbs, subjectFirst],
      [hop.reversed.verbs, subjectFirst],
      [plain, objectFirst],
      [hop.backward ? plain : [], objectFirst],
      [adverb ? placed : [], adverbFirst],
      [adverb ? placed : [], adverbFirst],
      [random.chance(0.4) ? plain : [], () => `${near.text} ${random.pick(plain).finite(ofNear)} ${wh}`],
      [
        random.chance(0.6) ? prepositional : [],
        () => {
          const verb = random.pick(prepositional);
          return `${verb.preposition} ${wh.replace(/^who$/, 'whom')} ${verb.withoutPreposition.inverted(near.text, ofNear)}`;
        },
      ],
      ...this.natural(kind ? [] : hop.idioms, near, String),
      [
        random.chance(0.4) || kind ? hop.nouns : [],
        () => `${which} ${copula(ofFar)} the ${random.pick(hop.nouns)} of ${near.text}`,
      ],
      [
        random.chance(0.3) && !kind ? hop.nouns : [],
        () =>
          `what ${(many ? plural : String)(random.pick(hop.nouns))} ${new Verb('have').inverted(near.text, ofNear)}`,
      ],
      [
        inverse,
        () => {
          const noun = random.pick(inverse);
          return random.pick([
            `${wh} ${copula(ofNear)} ${near.text} the ${noun} of`,
            `${near.text} ${copula(ofNear)} ${random.pick([`the ${noun}`, indefinite(noun)])} of ${wh}`,
            `${wh} ${new Verb('have').finite(ofFar)} ${near.text} as ${random.pick([indefinite(noun), noun, `their ${noun}`])}`,
            `${wh} ${new Verb('have').finite(ofFar)} ${random.pick(['the ', ''])}${noun} ${near.text}`,
            kind
              ? `${wh} ${copula(ofNear)} ${near.text} ${indefinite(noun)} of`
              : `whose ${noun} ${copula(ofNear)} ${near.text}`,
          ]);
        },
      ],
    ]);
  }

  /** Asks for what both hops lead to. */
  askBoth([first, second]: Hop[], [a, b]: NounPhrase[]): string {
    const { random } = this;
    const many = random.chance(0.5);
    const kind = this.kind(first.far, many);
    const who = first.far.asks === 'who' && random.chance(0.5);
    const wh = who ? 'who' : `${random.pick(['which', 'what'])} ${kind}`;
    const says = (hop: Hop, near: NounPhrase): string => this.predicate(hop, near, many && !who);
    const nouns = first.nouns.map(many ? plural : String);
    const asked = (subject: string): string =>
      this.either([
        [ALWAYS, () => `${subject} ${says(second, b)}`],
        [second.verbs, () => `${subject} ${random.pick(second.verbs).inverted(b.text, this.inflection(false))}`],
      ]);
    return this.either([
      [
        ALWAYS,
        () =>
          `${wh} ${random.pick(['', '', 'both '])}${says(first, a)} and ${random.pick(['', '', 'also '])}${says(second, b)}`,
      ],
      [ALWAYS, () => `${wh} ${says(first, a)} and ${says(second, b)}`],
      [this.clauseWords(first), () => asked(`which ${kind} ${this.clause(first, a, many)}`)],
      [this.clauseWords(first), () => asked(`what ${kind} ${this.clause(first, a, many)}`)],
      [
        nouns,
        () =>
          asked(
            random.pick([
              `which ${random.pick(nouns)} of ${a.text}`,
              `which of ${a.text}'s ${plural(random.pick(nouns))}`,
            ]),
          ),
      ],
      [
        first.backward && random.chance(0.4) && first.near.asks !== 'who' ? ALWAYS : [],
        () => asked(`which ${a.text} ${kind}`),
      ],
      [ALWAYS, () => this.askFor(this.describeBoth([first, second], [a, b]), first.far)],
      [
        first.relation === second.relation && first.backward === second.backward ? ALWAYS : [],
        () =>
          this.ask(first, {
            text: `${random.pick(['both ', ''])}${a.text} and ${b.text}`,
            plural: true,
            simple: false,
          }),
      ],
    ]);
  }

  /** "the film that stars A and was directed by B". */
  describeBoth([first, second]: Hop[], [a, b]: NounPhrase[]): NounPhrase {
    const many = this.random.chance(0.4);
    const text = `the ${this.kind(first.far, many)} that ${this.predicate(first, a, many)} and ${this.predicate(second, b, many)}`;
    return { text, plural: many, simple: false };
  }

  /** "did A acquire B", or with one end left out, "was B acquired". */
  statement(verb: Verb, subject: string, object?: string): string {
    const inflection = { past: true, plural: false };
    return object
      ? `${verb.inverted(subject, inflection)} ${object}`
      : verb.withoutPreposition.inverted(subject, inflection);
  }

  /** As people type: with or without a capital, a question mark and polite words. */
  finish(question: string): string {
    const { random } = this;
    const lead = random.chance(0.05)
      ? random.pick(['can you tell me ', 'do you know ', 'please, ', 'I wonder ', 'so ', 'quick question: '])
      : '';
    const trail = random.chance(0.04)
      ? random.pick([' please', ' exactly', ' again', ' according to the data', ' called', ' in the graph'])
      : '';
    const text = lead + question + trail;
    return random.chance(0.25) ? text : `${text[0].toUpperCase()}${text.slice(1)}?`;
  }

  private askFor(phrase: NounPhrase, { asks }: Kind): string {
    const { random } = this;
    const wh = random.pick(
      {
        who: ['who'],
        org: ['who', 'what', 'what'],
        where: ['what', 'what', 'where'],
        when: ['what', 'when'],
        number: ['what'],
        what: ['what', 'what', 'which'],
      }[asks],
    );
    const be = copula(this.inflection(phrase.plural));
    if (random.chance(0.72)) return `${wh}${be === 'is' && random.chance(0.1) ? "'s" : ` ${be}`} ${phrase.text}`;
    return `${random.pick(['name ', 'list ', 'tell me ', 'give me ', 'show me ', 'find ', '', '', `what ${be} the name of `, 'I need ', 'list all '])}${phrase.text}`;
  }
}
