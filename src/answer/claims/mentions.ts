import type { Snapshot } from '../../graph/snapshot.js';
import { sentencesOf } from '../../graph/sentences.js';
import { foldedWords, identifierWords, isCapitalised, isFunctionWord, wordsOf, type Word } from '../../graph/words.js';
import { groupBy, take, unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { ALIKE, likeness, placesOf } from '../english/likeness.js';
import { isWellKnownPlace } from '../english/places.js';
import { findNames } from '../link/find.js';
import { valuesIn } from '../link/values.js';
import { overlaps, positionsOf, type Span } from '../question.js';
import { numericDates, relationAfter, valuesOfNode, type Amount } from './amounts.js';
import type { Range } from './segments.js';
import { findSpelled, type Spelled } from './spellings.js';

/** A name or a value in a text. */
export interface Mention extends Range {
  text: string;
  /** Empty for a value, and for a name that the graph lacks. */
  nodes: number[];
  amount?: Amount;
  fit?: Spelled['fit'];
  /** It may be ordinary words, so it is held against the text only where it clearly states a fact. */
  isSoft: boolean;
  /** It is spelled nearly as a name of the graph is. */
  isDoubtful?: boolean;
}

/** In a graph this small, every node is looked for by its looser forms. */
const FEW_NODES = 300;
const NEIGHBOURS = 300;
const MAX_NEAR = 5000;
const JOINERS = /^(?:of|de|del|da|di|du|la|le|van|von|der|den|al|el|am|upon|on)$/;
const TITLES =
  /^(?:mr|mrs|ms|miss|dr|prof|sir|st|mt|ft|i|ok|jr|sr|inc|ltd|co|ad|bc|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/;
/** The dictionary has no adverbs or prepositions. */
const OPENERS =
  /^(?:above|below|along|alongside|although|amongst|apart|besides|beyond|despite|hence|here|however|furthermore|meanwhile|moreover|nevertheless|nonetheless|nowadays|perhaps|therefore|though|throughout|thus|today|unless|unlike|whereas|whilst|while|anyway|please|hello|hi|thanks|sorry|okay|whether|because|once|sometimes|often|maybe)$/;
const RANK = { whole: 3, part: 2, aside: 1 };

/** The same, or so but for a letter or two in the middle. */
function isNearlySpelled(word: string, other: string): boolean {
  let [head, tail] = [0, 0];
  while (head < word.length && word[head] === other[head]) head++;
  while (head + tail < Math.min(word.length, other.length) && word.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const longest = Math.max(word.length, other.length);
  return (
    word === other || (!/\d/.test(word) && head > 0 && longest - head - tail <= (longest > 7 ? 2 : Number(longest > 4)))
  );
}

function neighboursOf(node: number, snapshot: Snapshot): number[] {
  const { links } = snapshot;
  const steps = links.stepsFrom(node);
  const each = Math.max(5, Math.floor(NEIGHBOURS / steps.length));
  return steps.flatMap((step) => take(links.along(node, step), each).map((link) => links.target(link)));
}

/** The linker reads a sentence at a time, since it takes a capital at the start for no sign of a name. */
async function linkedIn(text: string, words: Word[], snapshot: Snapshot): Promise<Spelled[]> {
  const found: Spelled[] = [];
  let offset = 0;
  for (const { end } of sentencesOf(text)) {
    const own = words.slice(offset, Math.max(offset, words.findLastIndex((word) => word.end <= end) + 1));
    for (const { span, nodes, guessed } of await findNames(own, snapshot))
      found.push(
        ...nodes.map((node): Spelled => ({
          span: { from: span.from + offset, to: span.to + offset },
          node,
          fit: guessed ? 'part' : 'whole',
        })),
      );
    offset += own.length;
  }
  return found;
}

/** Finds what a text names, whether the graph has it or not. */
export class MentionFinder {
  private readonly words: Word[];

  constructor(
    private readonly text: string,
    private readonly snapshot: Snapshot,
  ) {
    this.words = wordsOf(text);
  }

  /** `topics` are nodes that the text may be about without naming them. */
  async find(topics: number[]): Promise<Mention[]> {
    const { text, words, snapshot } = this;
    const isSmall = snapshot.nodes.length <= FEW_NODES;
    const linked = isSmall ? [] : await linkedIn(text, words, snapshot);
    const seeds = unique([...topics, ...linked.filter(({ span }) => this.hasCapital(span)).map(({ node }) => node)]);
    const near = isSmall
      ? [...snapshot.nodes.keys()]
      : unique([...seeds, ...seeds.flatMap((node) => neighboursOf(node, snapshot))]).slice(0, MAX_NEAR);
    const isName = (node: number): boolean => valuesOfNode(snapshot.nodes[node]).length === 0;
    const spelled = [
      ...linked.filter(({ node }) => isName(node)),
      ...findSpelled(words, text, near.filter(isName), snapshot),
    ];
    const values = this.values();
    const candidates = [
      ...this.names(
        spelled,
        values.map(({ span }) => span),
      ),
      ...values,
    ];
    const size = ({ span, mention }: (typeof candidates)[0]): number =>
      span.to - span.from + (mention.fit ? RANK[mention.fit] : 2.5) / 10;
    const kept: typeof candidates = [];
    for (const one of candidates.sort((a, b) => size(b) - size(a)))
      if (!kept.some(({ span }) => overlaps(span, one.span))) kept.push(one);
    const covered = new Set(kept.flatMap(({ span }) => positionsOf(span)));
    return [...kept.map(({ mention }) => mention), ...this.strangers(covered, near)].sort((a, b) => a.start - b.start);
  }

  private rangeOf({ from, to }: Span): Range & { text: string } {
    const [start, end] = [this.words[from].start, this.words[to - 1].end];
    return { start, end, text: this.text.slice(start, end).replace(/\s+/g, ' ') };
  }

  private gapBefore(at: number): string {
    return at in this.words && at > 0 ? this.text.slice(this.words[at - 1].end, this.words[at].start) : '\n';
  }

  private opensSentence = (at: number): boolean => /[\n.!?:|]/.test(this.gapBefore(at));

  /** Written as a name is, and not just as a sentence begins. */
  private isProper(at: number): boolean {
    const word = this.words[at];
    return (
      isCapitalised(word) &&
      !isFunctionWord(word.text) &&
      !TITLES.test(word.text) &&
      (!this.opensSentence(at) || !(isEnglishWord(word.text) || OPENERS.test(word.text)))
    );
  }

  private hasCapital(span: Span): boolean {
    return positionsOf(span).some(
      (at) => isCapitalised(this.words[at]) && (this.isProper(at) || span.to - span.from > 1),
    );
  }

  private isTerm(word: string): boolean {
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
      (vocabulary.size < FEW_NODES &&
        ([...vocabulary].some((term) => likeness(word, term) >= ALIKE) || (word.length > 1 && isShort())))
    );
  }

  private names(spelled: Spelled[], values: Span[]): { span: Span; mention: Mention }[] {
    const { words } = this;
    const touches = (outer: number, inner: number): boolean =>
      outer in words && /^[ -]?$/.test(this.gapBefore(Math.max(outer, inner)).replace(/ +/, ' '));
    const inWhole = new Set(spelled.filter(({ fit }) => fit === 'whole').flatMap(({ span }) => positionsOf(span)));
    // "Per Olsen" is no part of "Per Lunde", nor "folk rock" of "punk rock".
    const goesOn = ({ span: { from, to }, fit, node }: Spelled): boolean => {
      const label = wordsOf(this.snapshot.nodes[node].label).map(({ text }) => text);
      const isForeign = (at: number, lacks: boolean): boolean =>
        !inWhole.has(at) &&
        (this.isProper(at) ? (fit === 'part' && lacks) || (fit === 'part' && !isEnglishWord(words[at].text)) : false);
      const [lacksStart, lacksEnd] = [
        label.findIndex((word) => !isFunctionWord(word)) < label.indexOf(words[from].text),
        label.at(-1) !== words[to - 1].text,
      ];
      const after = JOINERS.test(words[to]?.text) && isCapitalised(words[to - 1]) ? to + 1 : to;
      const before = JOINERS.test(words[from - 1]?.text) ? from - 2 : from - 1;
      const isModified =
        fit === 'part' &&
        lacksStart &&
        !isCapitalised(words[from]) &&
        touches(from - 1, from) &&
        !isFunctionWord(words[from - 1].text) &&
        !/(?:ed|ing|s)$/.test(words[from - 1].text);
      return (
        isModified ||
        (touches(before, before + 1) && isForeign(before, lacksStart)) ||
        (touches(after, after - 1) && isForeign(after, lacksEnd))
      );
    };
    const isValue = ({ span, fit }: Spelled): boolean =>
      fit === 'part' && values.some(({ from, to }) => from <= span.from && span.to <= to);
    return [
      ...groupBy(
        spelled.filter((one) => !goesOn(one) && !isValue(one)),
        ({ span }) => `${span.from} ${span.to}`,
      ).values(),
    ].map((all) => {
      const [{ span }] = all;
      const range = this.rangeOf(span);
      const isExact = all.some(
        ({ node }) => this.snapshot.nodes[node].label.toLowerCase() === range.text.toLowerCase(),
      );
      const best = Math.max(...all.map(({ fit }) => RANK[fit]));
      const meant = all.filter(({ fit }) => RANK[fit] === best || (fit === 'part' && !isExact) || fit === 'aside');
      const { fit } = meant.find((one) => RANK[one.fit] === best)!;
      const isPlain = positionsOf(span).every((at) => isEnglishWord(words[at].text));
      // "Apple" opens a sentence as any word might, and is a name if the graph has facts about it.
      const isSubject =
        isCapitalised(words[span.from]) &&
        meant.some(
          ({ node }) => /^\p{Lu}/u.test(this.snapshot.nodes[node].label) && this.snapshot.outgoing(node).length > 0,
        );
      const isSoft =
        fit === 'aside' ||
        (isPlain &&
          (fit === 'part' ||
            !(isSubject || this.hasCapital(span)) ||
            positionsOf(span).every((at) => this.isTerm(words[at].text))));
      return { span, mention: { ...range, nodes: unique(meant.map(({ node }) => node)), fit, isSoft } };
    });
  }

  private values(): { span: Span; mention: Mention }[] {
    const { text, words } = this;
    const dates = [...text.matchAll(/\b\d\d?[-/.]\d\d?[-/.]\d{4}\b/g)].map(({ 0: written, index }) => ({
      span: {
        from: words.findIndex(({ end }) => end > index),
        to: words.findLastIndex(({ start }) => start < index + written.length) + 1,
      },
      readings: numericDates(written),
    }));
    const ordinals = words.flatMap(({ text: word }, from) =>
      /^\d+(?:st|nd|rd|th)$/.test(word)
        ? valuesIn(word.slice(0, -2), wordsOf(word.slice(0, -2))).map(({ readings }) => ({
            span: { from, to: from + 1 },
            readings,
          }))
        : [],
    );
    return [...dates.filter(({ readings }) => readings.length > 0), ...valuesIn(text, words), ...ordinals].map(
      ({ span, readings }) => {
        const range = this.rangeOf(span);
        if (/[$€£¥]/.test(text[range.start - 1]))
          Object.assign(range, { start: range.start - 1, text: text[range.start - 1] + range.text });
        if (text[range.end] === '%') Object.assign(range, { end: range.end + 1, text: `${range.text}%` });
        const amount = {
          readings,
          relation: relationAfter(text.slice(Math.max(0, range.start - 25), range.start).replace(/[$€£¥]\s*$/, '')),
        };
        const isSoft =
          !/\d/.test(range.text) ||
          (span.to - span.from === 1 && this.snapshot.links.vocabulary.has(words[span.from].text));
        return { span, mention: { ...range, nodes: [], amount, isSoft } };
      },
    );
  }

  /** The names and codes that the graph lacks. */
  private strangers(covered: Set<number>, near: number[]): Mention[] {
    const { words } = this;
    const known = unique(near.flatMap((node) => foldedWords(this.snapshot.nodes[node].label)));
    const isKnown = (word: string): boolean => known.includes(word);
    const isMisspelled = (word: string): boolean => known.some((other) => isNearlySpelled(word, other));
    const isOdd = (at: number): boolean =>
      at in words && !covered.has(at) && (this.isProper(at) || /\d/.test(words[at].text));
    const found: Mention[] = [];
    for (let from = 0; from < words.length; from++) {
      if (!isOdd(from)) continue;
      let to = from + 1;
      const isNext = (at: number): boolean =>
        /^[ .&-]*$/.test(this.gapBefore(at)) && !/\w{3}\./.test(this.text.slice(words[at - 1].start, words[at].start));
      while (isNext(to) && (isOdd(to) || (JOINERS.test(words[to].text) && isOdd(to + 1)))) to++;
      const own = words.slice(from, to).map(({ text }) => text);
      const isPlace = isWellKnownPlace(own) || placesOf(own.join('_')).length > 0;
      const isPlain = !isPlace && own.every((word) => isEnglishWord(word) || this.isTerm(word));
      const isBeside = (covered.has(from - 1) && isNext(from)) || (covered.has(to) && isNext(to));
      const isSoft =
        isPlain && (isBeside || own.some((word) => this.isTerm(word)) || /^\s*[:|]/.test(this.gapBefore(to)));
      // "Hanson" is not Hansen, nor surely anybody else.
      const isDoubtful =
        !isPlace &&
        !isPlain &&
        !own.every((word) => isFunctionWord(word) || isKnown(word)) &&
        own.every((word) => isFunctionWord(word) || isMisspelled(word));
      found.push({ ...this.rangeOf({ from, to }), nodes: [], isSoft: isSoft || isDoubtful, isDoubtful });
      from = to - 1;
    }
    return found;
  }
}
