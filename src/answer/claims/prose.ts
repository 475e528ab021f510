import type { Snapshot } from '../../graph/snapshot.js';
import { identifierWords, isCapitalised, isFunctionWord, wordsOf, type Word } from '../../graph/words.js';
import { isEnglishWord } from '../english/language.js';
import { ALIKE, likeness } from '../english/likeness.js';
import { positionsOf, type Span } from '../question.js';
import type { Range } from './segments.js';

/** The small words within a name. */
export const JOINERS = /^(?:of|de|del|da|di|du|la|le|van|von|der|den|al|el|am|upon|on)$/;
const TITLES =
  /^(?:mr|mrs|ms|miss|dr|prof|sir|st|mt|ft|i|ok|jr|sr|inc|ltd|co|ad|bc|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/;
/** The dictionary has no adverbs or prepositions. */
const OPENERS =
  /^(?:above|below|along|alongside|although|amongst|apart|besides|beyond|despite|hence|here|however|furthermore|meanwhile|moreover|nevertheless|nonetheless|nowadays|perhaps|therefore|though|throughout|thus|today|unless|unlike|whereas|whilst|while|anyway|please|hello|hi|thanks|sorry|okay|whether|because|once|sometimes|often|maybe)$/;
/** Among more words than this, nearly any is like some. */
const FEW_TERMS = 300;

/** A text's words, and which of them are written as names are. */
export class Prose {
  readonly words: Word[];

  constructor(
    readonly text: string,
    readonly snapshot: Snapshot,
  ) {
    this.words = wordsOf(text);
  }

  rangeOf({ from, to }: Span): Range & { text: string } {
    const [start, end] = [this.words[from].start, this.words[to - 1].end];
    return { start, end, text: this.text.slice(start, end).replace(/\s+/g, ' ') };
  }

  gapBefore(at: number): string {
    return at in this.words && at > 0 ? this.text.slice(this.words[at - 1].end, this.words[at].start) : '\n';
  }

  /** Written as a name is, and not just as a sentence begins. */
  isProper(at: number): boolean {
    const word = this.words[at];
    return (
      isCapitalised(word) &&
      !isFunctionWord(word.text) &&
      !TITLES.test(word.text) &&
      (!/[\n.!?:|]/.test(this.gapBefore(at)) || !(isEnglishWord(word.text) || OPENERS.test(word.text)))
    );
  }

  hasCapital(span: Span): boolean {
    return positionsOf(span).some(
      (at) => isCapitalised(this.words[at]) && (this.isProper(at) || span.to - span.from > 1),
    );
  }

  /** A word for one of the graph's predicates, or its initials. */
  isTerm(word: string): boolean {
    const { vocabulary } = this.snapshot.links;
    const isShort = (): boolean =>
      this.snapshot.predicateIris.values.some(
        (iri) =>
          identifierWords(this.snapshot.labelOf(iri))
            .map(([letter]) => letter)
            .join('') === word,
      );
    return (
      vocabulary.has(word) ||
      (vocabulary.size < FEW_TERMS &&
        ([...vocabulary].some((term) => likeness(word, term) >= ALIKE) || (word.length > 1 && isShort())))
    );
  }
}
