import { IRREGULAR_VERBS } from '../../src/graph/irregular-verbs.js';
import { PREPOSITIONS } from '../../src/graph/words.js';

const DOUBLING =
  /^(?:[^aeiou]+[aeiou][^aeiouwxy]|control|patrol|transfer|refer|occur|submit|transmit|emit|rebel|begin)$/;

function withEnding(base: string, ending: 'ed' | 'ing'): string {
  if (DOUBLING.test(base)) return base + base.at(-1) + ending;
  if (ending === 'ed') return base.replace(/([^aeiou])y$/, '$1i').replace(/e$/, '') + ending;
  return base.replace(/ie$/, 'y').replace(/([^e])e$/, '$1') + ending;
}

const withS = (word: string): string =>
  /(?:s|x|z|ch|sh|[gd]o)$/.test(word) ? `${word}es` : `${word.replace(/([^aeiou])y$/, '$1ie')}s`;

const PLURALS: Record<string, string> = { person: 'people', man: 'men', woman: 'women', child: 'children' };

export const plural = (noun: string): string =>
  noun.replace(/\w+(?= of |$)/, (head) => PLURALS[head] ?? (/s$/.test(head) ? head : withS(head)));

export const indefinite = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

export interface Inflection {
  past: boolean;
  plural: boolean;
  /** In a question: "has X worked" for the past, and "is X working" for the present. */
  aspect?: boolean;
}

/** A verb with what follows it, up to its object: "own", "work for", "be born in". */
export class Verb {
  readonly head: string;
  private readonly tail: string[];

  constructor(readonly base: string) {
    [this.head, ...this.tail] = base.split(' ');
  }

  get isCopular(): boolean {
    return this.head === 'be';
  }

  get preposition(): string | undefined {
    return PREPOSITIONS.has(this.tail.at(-1) ?? '') ? this.tail.at(-1) : undefined;
  }

  get withoutPreposition(): Verb {
    return this.preposition ? new Verb([this.head, ...this.tail.slice(0, -1)].join(' ')) : this;
  }

  /** "be owned by" for "own". */
  get passive(): Verb | undefined {
    const takesPassive = this.tail.length === 0 || (this.tail.length === 1 && /^(up|over|after)$/.test(this.tail[0]));
    if (this.isCopular || this.head === 'have' || !takesPassive) return undefined;
    return new Verb(`be ${this.participle} by`);
  }

  get participle(): string {
    return this.with(IRREGULAR_VERBS.get(this.head)?.participle ?? withEnding(this.head, 'ed'));
  }

  /** What follows a noun with no "that": "working for", "born in". */
  get reduced(): string {
    return this.isCopular ? this.tail.join(' ') : this.with(withEnding(this.head, 'ing'));
  }

  finite({ past, plural }: Inflection): string {
    if (this.isCopular) return this.with(copula({ past, plural }));
    if (past) return this.with(IRREGULAR_VERBS.get(this.head)?.past ?? withEnding(this.head, 'ed'));
    return this.with(plural ? this.head : this.head === 'have' ? 'has' : withS(this.head));
  }

  /** "did X work for", "was X born in". */
  inverted(subject: string, { past, plural, aspect }: Inflection): string {
    if (aspect && !this.isCopular && this.head !== 'have') {
      return past
        ? `${plural ? 'have' : 'has'} ${subject} ${this.participle}`
        : `${copula({ past, plural })} ${subject} ${this.reduced}`;
    }
    if (this.isCopular) return [copula({ past, plural }), subject, ...this.tail].join(' ');
    return `${past ? 'did' : plural ? 'do' : 'does'} ${subject} ${this.base}`;
  }

  private with(head: string): string {
    return [head, ...this.tail].join(' ');
  }
}

export const copula = ({ past, plural }: Inflection): string =>
  past ? (plural ? 'were' : 'was') : plural ? 'are' : 'is';
