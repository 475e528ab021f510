import { anyNoun, type Kind, type Lexicon } from './lexicon.js';
import type { Random } from './random.js';

const STARTS =
  'Al Bel Bran Cor Dal Eld Fen Gar Hal Is Jor Kel Lum Mar Nor Or Pel Quin Ros Sol Tam Ul Ver Wyn Zan'.split(' ');
const ENDS = 'a dor en ford ia ix mont ora ric ton us wick'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** Names for the things of one world. Users' things are mostly unknown to the encoder, so many are invented. */
export class Names {
  private readonly used = new Set<string>();
  /** The share of names that are real ones of their kind. */
  readonly real: number;
  private readonly numberForm: string;

  constructor(
    private readonly lexicon: Lexicon,
    private readonly random: Random,
  ) {
    this.real = random.pick([0, 1, 1, 1]);
    // The last two are no numbers to the literal parser.
    this.numberForm = random.pick(['#', '#', '#', '#', '#', '#', '#', '#', '# l/s', '# units']);
  }

  next(kind: Kind): string {
    const { random } = this;
    if (kind.name === 'year') return String(random.between(1950, 2025));
    if (kind.name === 'date') return `${random.pick([3, 14, 27])} ${random.pick(MONTHS)} ${random.between(2015, 2025)}`;
    if (kind.name === 'number') return this.numberForm.replace('#', String(random.between(2, 199) * 5));
    for (;;) {
      const name =
        kind.names.length > 0 && random.chance(this.real * (kind.asks === 'org' || kind.asks === 'what' ? 0.7 : 0.93))
          ? random.pick(kind.names)
          : this.invent(kind);
      if (this.used.size < this.used.add(name).size) return name;
    }
  }

  private invent({ asks, nouns: [noun] }: Kind): string {
    const { random } = this;
    const word = random.pick(STARTS) + random.pick(ENDS);
    const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
    const title = capitalised(noun);
    if (asks === 'who') return `${random.pick(['Ada', 'Omar', 'Mei', 'Tom', 'Ines'])} ${word}`;
    // A firm may be called Kestrel, so such a name must not be taken for its kind.
    const borrowed = (): string => capitalised(anyNoun(this.lexicon, random));
    return random.pick([
      word,
      word,
      borrowed(),
      borrowed(),
      `${borrowed()} ${borrowed()}`,
      `${random.pick(STARTS)}a ${title}`,
      `${title} ${random.between(1, 30)}`,
    ]);
  }
}
