import { hedgesIn, stanceOf } from '../../graph/hedges.js';
import { wordsOf, type Word } from '../../graph/words.js';
import type { Mention } from './mentions.js';
import { squeezed, type Range, type Segment } from './segments.js';

/** A stretch of a sentence between commas, brackets and conjunctions. */
export interface Piece extends Range {
  /** Pieces of one clause share its number, and its "not". */
  clause: number;
}

const BREAK =
  /[,;:()|–—]| - |\b(?:and|but|while|whilst|whereas|although|though|however|which|who|whose|where|because)\b/gi;
const NEW_CLAUSE = /^(?:;|but|while|whilst|whereas|although|though|however|which|who|whose|where|because)$/i;
/** After "and" or a comma, these begin a new statement. Anything else may go on with a list. */
const OWN_VERB =
  /^\s*(?:(?:also|then|later)\b|\S.*?\b(?:is|are|was|were|has|have|had|does|did)\b|(?:is|are|was|were|has|have|had|does|did|he|she|it|they|his|her|its|their|\p{Ll}+(?:ed|s))\b)/u;
/** They hedge the speaker, and the claim is made all the same. */
const MODESTY =
  /\bif (?:I (?:recall|remember)|I(?:['’]m| am) not (?:mistaken|wrong)|memory serves)\b|\bI(?:['’]m| am) not (?:\w+ )?(?:sure|certain)\b|\bI would say\b/gi;
const ANAPHOR = /\b(?:he|she|it|they|him|her|them|his|its|their|this|these|that|there|the \p{Ll}+|both)\b/iu;

/** Undoes a denial, so that the checker can be asked what is denied. */
export const affirmed = (text: string): string =>
  text
    .replace(/\b(?:can['’]t|cannot)\b/gi, 'can')
    .replace(/\bwon['’]t\b/gi, 'will')
    .replace(/n['’]t\b| ?\b(?:not(?! only)|never|no longer|neither)\b/gi, '')
    .replace(/\bnor\b/gi, 'and')
    .replace(/\bno(?= \w)/g, 'a');

/** One segment of a text, taken apart. */
export class Statement {
  readonly pieces: Piece[] = [];
  /** The words outside its mentions. */
  readonly words: Word[];
  /** The "yes" or "no" that it opens with. */
  readonly reply?: Word;
  readonly mentions: Mention[];
  /** With each sure mention blanked, so that "No Country for Old Men" denies nothing. */
  private readonly masked: string;

  constructor(
    readonly segment: Segment,
    found: Mention[],
    private readonly plain: string,
  ) {
    const { start, end } = segment;
    const [first] = wordsOf(plain.slice(start, end));
    if (/^(?:yes|no)(?:[,.!]|$)/i.test(segment.reading))
      this.reply = { ...first, start: first.start + start, end: first.end + start };
    const mentions = (this.mentions = found.filter((mention) => mention.start !== this.reply?.start));
    const hidden = mentions.filter(({ nodes, amount, isSoft }) => nodes.length > 0 || amount || !isSoft);
    this.masked = hidden.reduce(
      (text, mention) =>
        text.slice(0, mention.start - start) +
        'X'.repeat(mention.end - mention.start) +
        text.slice(mention.end - start),
      plain.slice(start, end).replace(MODESTY, (phrase) => ' '.repeat(phrase.length)),
    );
    this.words = wordsOf(plain.slice(start, end))
      .map((word) => ({ ...word, start: word.start + start, end: word.end + start }))
      .filter((word) => !mentions.some((mention) => mention.start <= word.start && word.start < mention.end));
    const breaks = [...this.masked.matchAll(BREAK)];
    let clause = 0;
    for (const [at, found] of [undefined, ...breaks].entries()) {
      const [from, to] = [
        found ? found.index + (/\w/.test(found[0]) ? 0 : found[0].length) : 0,
        breaks[at]?.index ?? end - start,
      ];
      const rest = this.masked.slice(found ? found.index + found[0].length : 0, to);
      if (found && (NEW_CLAUSE.test(found[0]) || OWN_VERB.test(rest) || /^\s*(?:not|never)\b/.test(rest))) clause++;
      if (/[\p{L}\d]/u.test(this.masked.slice(from, to)))
        this.pieces.push({ start: start + from, end: start + to, clause });
    }
  }

  get isQuestion(): boolean {
    return /\?\W*$/.test(this.segment.reading);
  }

  /** It goes on about something that was named before. */
  get refersBack(): boolean {
    const hasVerb = /\b(?:is|are|was|were|has|have|had|\p{Ll}+(?:ed|s))\b/u.test(this.masked);
    const first = this.mentions.find(({ isSoft }) => !isSoft);
    return (
      ANAPHOR.test(this.masked) ||
      !hasVerb ||
      this.segment.lead !== undefined ||
      !first ||
      first.start > this.segment.start + 'The '.length
    );
  }

  pieceOf({ start }: Range): Piece {
    return this.pieces.findLast((piece) => piece.start <= start) ?? this.pieces[0];
  }

  textOf({ start, end }: Range): string {
    return squeezed(this.plain.slice(start, end));
  }

  /** Without its names. */
  wordingOf(clause: number): string {
    const own = this.pieces.filter((piece) => piece.clause === clause);
    return this.masked.slice(own[0].start - this.segment.start, own.at(-1)!.end - this.segment.start);
  }

  /** Such as "negative" or "possible". A condition or a rumour anywhere hangs over the whole sentence. */
  stancesOf(pieces: Piece[]): string[] {
    const wording = pieces.map(({ clause }) => this.wordingOf(clause)).join(' ');
    const over =
      /\b(?:false|untrue|incorrect|myth|wrong|not (?:true|the case)|mistaken(?:ly)?|wrongly|respectively)\b/i.test(
        this.masked,
      )
        ? ['hearsay']
        : [];
    return [
      ...new Set([
        ...stanceOf(wording),
        ...stanceOf(this.masked).filter((stance) => /^(?:condition|hearsay|denied)$/.test(stance)),
        ...over,
      ]),
    ].sort();
  }

  get isNegated(): boolean {
    return stanceOf(this.masked).includes('negative');
  }

  denials(mention: Range): number {
    return hedgesIn(this.wordingOf(this.pieceOf(mention).clause)).filter(
      (hedge) => stanceOf(hedge === 'no' ? 'not' : hedge).includes('negative') && hedge !== 'nor',
    ).length;
  }
}
