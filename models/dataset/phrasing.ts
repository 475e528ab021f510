import { copula, indefinite, plural, Verb, type Inflection } from './english.js';
import type { Hop } from './hop.js';
import { isValue, type Kind } from './lexicon.js';
import type { Random } from './random.js';

export interface NounPhrase {
  text: string;
  plural: boolean;
  /** Short enough to take "'s". */
  simple: boolean;
  /** A name, and not a description. */
  named?: boolean;
}

/** Each way of saying something, with the words it could be said with. Ways that have no words are passed over. */
type Ways<Result> = [options: readonly unknown[], say: () => Result][];

export const ALWAYS = [true];

/** Puts walks through a graph into English noun phrases and clauses. */
export class Phrasing {
  constructor(protected readonly random: Random) {}

  name(name: string, kind: Kind): NounPhrase {
    const introduced = !isValue(kind) && this.random.chance(0.1);
    const text = introduced ? `${this.random.pick(['the ', 'the ', ''])}${this.random.pick(kind.nouns)} ${name}` : name;
    return {
      text: !introduced && kind.asks !== 'who' && this.random.chance(0.08) ? `the ${text}` : text,
      plural: false,
      simple: true,
      named: true,
    };
  }

  /** "the director of X", "the films that X directed". */
  describe(hop: Hop, near: NounPhrase): NounPhrase {
    const { random } = this;
    const many = random.chance(hop.isSingle && !near.plural ? 0.03 : 0.5);
    const noun = (): string => (many ? plural : String)(random.pick(hop.nouns));
    const phrase = (text: string, simple = false): NounPhrase => ({ text, plural: many, simple });
    const ofNear = (): NounPhrase =>
      phrase(`${random.chance(0.9) ? 'the ' : ''}${noun()} ${random.chance(0.92) ? 'of' : 'for'} ${near.text}`);
    const withClause = (): NounPhrase =>
      phrase(
        `${random.pick(['the ', 'the ', 'the ', many ? '' : 'a '])}${this.kind(hop.far, many)} ${this.clause(hop, near, many)}`,
      );
    const done = hop.verbs.filter((verb) => verb.passive);
    return this.either<NounPhrase>([
      [hop.nouns, ofNear],
      [hop.nouns, ofNear],
      [near.simple ? hop.nouns : [], () => phrase(`${near.text}'s ${noun()}`, true)],
      [this.clauseWords(hop), withClause],
      [hop.verbs, withClause],
      // "The Acme-built trains".
      [
        near.named && random.chance(0.35) ? done : [],
        () =>
          phrase(
            `${random.pick(['the ', ''])}${near.text}-${random.pick(done).participle} ${this.kind(hop.far, many)}`,
          ),
      ],
      ...this.natural(hop.descriptions, near, (text, template) => phrase(text, template.startsWith('{}'))),
    ]);
  }

  /** "the films that share a director with X". */
  describeSharing(hop: Hop, near: NounPhrase): NounPhrase {
    const { random } = this;
    const kind = `${random.pick(['the', 'the', 'other', 'the other'])} ${this.kind(hop.near, true)}`;
    const text = this.either([
      [
        hop.nouns,
        () => `${kind} that share ${random.pick([indefinite, plural])(random.pick(hop.nouns))} with ${near.text}`,
      ],
      [
        hop.nouns,
        () => `${kind} ${random.pick(['with', 'that have'])} the same ${random.pick(hop.nouns)} as ${near.text}`,
      ],
      [hop.verbs, () => `${kind} that ${this.sharing(hop, near, true)}`],
      [hop.nouns, () => `${kind} whose ${plural(random.pick(hop.nouns))} also ${this.predicate(hop, near, true)}`],
      [
        hop.nouns.length + hop.verbs.length === 0 ? ALWAYS : [],
        () => this.describe(hop.reversed, this.describe(hop, near)).text,
      ],
    ]);
    return { text, plural: true, simple: false };
  }

  /** Ways that people wrote down. A relation that has some is mostly said with them. */
  protected natural<Result>(
    templates: string[],
    near: NounPhrase,
    wrap: (text: string, template: string) => Result,
  ): Ways<Result> {
    const fitting = templates.filter(
      (template) =>
        near.named || (!/the \{\}|^\{\} \w+$/.test(template) && (near.simple || !template.includes("{}'s"))),
    );
    const say = (): Result => {
      const template = this.random.pick(fitting);
      return wrap(template.replace('{}', near.text), template);
    };
    return Array.from({ length: Math.min(4 * templates.length, 12) }, () => [fitting, say]);
  }

  protected sharing(hop: Hop, near: NounPhrase, many: boolean): string {
    return `${this.random.pick(hop.verbs).finite(this.inflection(many))} the same ${this.kind(hop.far, false)} as ${near.text}`;
  }

  protected clauseWords(hop: Hop): unknown[] {
    return [...hop.verbs, ...hop.reversed.verbs, ...hop.reversed.nouns];
  }

  /** What follows the far end's kind: "that X directed", "directed by X", "whose director is X". */
  protected clause(hop: Hop, near: NounPhrase, many: boolean): string {
    const { random } = this;
    const that = random.pick(hop.far.asks === 'who' ? ['who', 'who', 'that'] : ['that', 'that', 'which']);
    const done = (verb: Verb): string => `${near.text} ${verb.finite(this.inflection(near.plural))}`;
    const prepositional = hop.verbs.filter((verb) => verb.preposition);
    const reducible = hop.reversed.verbs.filter((verb) => verb.isCopular || random.chance(0.3));
    return this.either([
      [
        hop.reversed.verbs,
        () => `${that} ${this.finite(random.pick(hop.reversed.verbs), this.inflection(many))} ${near.text}`,
      ],
      [hop.reversed.verbs, () => `${that} ${this.predicate(hop, near, many)}`],
      [reducible, () => `${random.pick(reducible).reduced} ${near.text}`],
      [reducible, () => `${random.pick(reducible).reduced} ${near.text}`],
      [hop.verbs, () => `${random.pick([`${that} `, ''])}${done(random.pick(hop.verbs))}`],
      [
        prepositional,
        () => {
          const verb = random.pick(prepositional);
          const where = /^(in|at)$/.test(verb.preposition!) && /where|org/.test(hop.far.asks) && random.chance(0.8);
          return `${where ? 'where' : `${verb.preposition} which`} ${done(verb.withoutPreposition)}`;
        },
      ],
      [
        random.chance(0.5) || hop.verbs.length + hop.reversed.verbs.length === 0 ? hop.reversed.nouns : [],
        () => {
          const noun = random.pick(hop.reversed.nouns);
          return random.pick([
            `whose ${noun} is ${near.text}`,
            `with ${near.text} as ${noun}`,
            `with the ${noun} ${near.text}`,
            `that ${near.text} is the ${noun} of`,
          ]);
        },
      ],
    ]);
  }

  /** What the far end does or is: "directed X", "is the director of X". */
  protected predicate(hop: Hop, near: NounPhrase, many: boolean): string {
    const { random } = this;
    const inflection = this.inflection(many);
    const verb = (): string => `${this.finite(random.pick(hop.reversed.verbs), inflection)} ${near.text}`;
    const have = new Verb('have').finite(inflection);
    return this.either([
      [hop.reversed.verbs, verb],
      [hop.reversed.verbs, verb],
      [hop.reversed.verbs, verb],
      [
        hop.nouns,
        () =>
          `${copula(inflection)} ${random.pick([indefinite, (noun: string) => `the ${noun}`])(random.pick(hop.nouns))} of ${near.text}`,
      ],
      [
        hop.reversed.nouns,
        () =>
          random.pick([
            `${have} ${near.text} as ${random.pick(hop.reversed.nouns)}`,
            `${have} the ${random.pick(hop.reversed.nouns)} ${near.text}`,
          ]),
      ],
    ]);
  }

  protected finite(verb: Verb, inflection: Inflection): string {
    if (verb.isCopular || !this.random.chance(0.06)) return verb.finite(inflection);
    return `${inflection.plural ? 'have' : 'has'} ${verb.participle}`;
  }

  protected kind({ nouns, asks }: Kind, many: boolean): string {
    const noun = asks !== 'when' && this.random.chance(0.03) ? 'one' : this.random.pick([nouns[0], ...nouns]);
    return many ? plural(noun) : noun;
  }

  protected inflection(many: boolean): Inflection {
    return { past: this.random.chance(0.45), plural: many, aspect: this.random.chance(0.15) };
  }

  protected either<Result>(ways: Ways<Result>): Result {
    const possible = ways.filter(([options]) => options.length > 0);
    if (possible.length === 0) throw new Unsayable();
    return this.random.pick(possible)[1]();
  }
}

/** The relation has no phrase for what was to be said. */
export class Unsayable extends Error {}
