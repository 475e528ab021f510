import type { Word } from '../../../graph/words.js';
import { upsert } from '../../../runtime/collections.js';
import type { Span } from '../../question.js';

export type Match = Span & { groups: string[] };

const compiled = new Map<string, RegExp>();

/** A question's words, as they are used up one cue after another. */
export class Scanner {
  readonly taken: boolean[];

  constructor(
    readonly text: string,
    readonly words: Word[],
    /** The words of names, which are no cues. */
    readonly masked: Set<number>,
  ) {
    this.taken = words.map(() => false);
  }

  take({ from, to }: Span): void {
    this.taken.fill(true, from, to);
  }

  /** Empty if it is used up. */
  wordAt(position: number): string {
    return this.taken[position] || this.masked.has(position) ? '' : (this.words[position]?.text ?? '');
  }

  /** Each stretch of unused words that a pattern matches. */
  find(pattern: string, within: Span = { from: 0, to: this.words.length }): Match[] {
    const line = this.words
      .slice(within.from, within.to)
      .map((_, at) => this.wordAt(within.from + at) || '·')
      .join(' ');
    return [...line.matchAll(upsert(compiled, pattern, () => new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`, 'g')))].map(
      (match) => {
        const from = within.from + line.slice(0, match.index).split(' ').length - 1;
        return { from, to: from + match[0].split(' ').length, groups: [...match] };
      },
    );
  }

  /** Takes the first match. */
  takeOne(pattern: string): Match | undefined {
    const [found] = this.find(pattern);
    if (found) this.take(found);
    return found;
  }

  takeAll(pattern: string): Match[] {
    return this.find(pattern).map((found) => (this.take(found), found));
  }

  /** The match that ends just before a word, or that starts at it. */
  before(position: number, pattern: string): Match | undefined {
    return this.find(`(?:${pattern})$`, { from: 0, to: position })[0];
  }

  from(position: number, pattern: string): Match | undefined {
    return this.find(`^(?:${pattern})`, { from: position, to: this.words.length })[0];
  }

  /** The punctuation between a word and the one before it. */
  gapBefore(position: number): string {
    return this.text.slice(this.words[position - 1]?.end ?? 0, this.words[position]?.start).trim();
  }
}
