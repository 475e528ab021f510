import { contentWords, PREPOSITIONS } from '../../../graph/words.js';
import { unique, upsert } from '../../../runtime/collections.js';
import { verbShare } from '../../english/kinship.js';
import { ALIKE, likeness } from '../../english/likeness.js';
import { covers } from '../../question.js';
import { isIdle } from './idle.js';
import type { Schema, TypeMention } from './schema.js';
import type { Given, Sketch } from './sketch.js';
import type { Way } from './ways.js';

/** What a word is taken for. */
export interface Meaning {
  score: number;
  /** The position of the step that it names. A qualifier comes after the last. */
  step?: number;
  /** Set when it names not the step, but the things that it leads to. */
  types?: string[];
  /** It is a word for the step's predicate, whether or not it names a type too. */
  isName?: boolean;
}

/** For each position in a question. */
export type Meanings = Map<number, Meaning>;

/** They tell one predicate from another only by chance. */
const VAGUE = /^(?:date|year|time|number|count|no|name|id|type|kind|total)$/;

/** Matches a question's free words with a graph's terms. */
export class Explainer {
  readonly typeMentions: TypeMention[] = [];
  private readonly scores = new Map<string[][], number[]>();

  constructor(
    readonly sketch: Sketch,
    readonly schema: Schema,
  ) {
    const { words, free } = sketch;
    for (const mention of free.flatMap((at) =>
      isIdle(at, sketch) && !covers(sketch.focus, at) ? [] : (schema.typesAt(words, at) ?? []),
    )) {
      const last = this.typeMentions.at(-1);
      const isJoined = last && last.span.to + 1 === mention.span.from && /^(?:or|and)$/.test(words[last.span.to].text);
      if (last && last.span.to > mention.span.from) this.typeMentions.pop();
      if (isJoined)
        Object.assign(last, {
          span: { ...last.span, to: mention.span.to },
          types: unique([...last.types, ...mention.types]),
        });
      else this.typeMentions.push(mention);
    }
  }

  /** For each free word, how surely it is of one of some names. A name counts for more the more of it the question has. */
  against(names: string[][]): number[] {
    const { words, free } = this.sketch;
    return upsert(this.scores, names, () => {
      const best = free.map(() => 0);
      for (const [rank, name] of names.entries()) {
        const parts = contentWords(name);
        const table = parts.map((part) => free.map((at) => likeness(words[at].text, part)));
        const telling = table.filter((_, at) => parts.length === 1 || !VAGUE.test(parts[at]));
        const share = telling.filter((row) => Math.max(...row) >= ALIKE).length / (telling.length || 1);
        const weight = (rank === 0 ? 1 : 0.9) * (0.7 + 0.3 * share);
        for (const row of share > 0 || telling.length === 0 ? table : telling)
          row.forEach((alike, at) => (best[at] = Math.max(best[at], alike * weight)));
      }
      return best;
    });
  }

  /** A word is most likely about the value or the name that follows it. */
  nearness(position: number, given: Given): number {
    const { from, to } = given.span;
    const isApart = this.sketch.givens.some(
      (other) =>
        other !== given &&
        !other.isDoubtful &&
        other.span.to > other.span.from &&
        other.span.from >= Math.min(position + 1, to) &&
        other.span.to <= Math.max(position, from),
    );
    const distance = position < from ? from - position - 1 : position - to;
    const between = this.sketch.free.filter((at) => (position < at && at < from) || (to <= at && at < position));
    const isFollowed = given.measure ? position >= to : position < from || distance === 0;
    return (isApart ? 0.7 : isFollowed ? 1 : 0.88) - Math.min(0.2, 0.01 * distance + 0.06 * between.length);
  }

  /** "Firms that were acquired" are not those that acquired. Where a name follows, the network tells the two apart. */
  private isTurned(position: number, { steps: [{ predicate, isBackward }] }: Way): boolean {
    const { words, focus } = this.sketch;
    const { text } = words[position];
    if (!/ed$/.test(text) && (verbShare(text) ?? 0) < 0.6) return false;
    if (!this.schema.isAmongPeers(predicate)) return false;
    const [label] = this.schema.namesOf(predicate);
    const isPassive =
      words
        .slice(Math.max(0, position - 2), position)
        .some((word) => /^(?:is|are|was|were|be|been|got)$/.test(word.text)) ||
      (position === focus.from && /ed$/.test(text));
    const isVerb = /ed$/.test(label[0]) || (verbShare(label[0]) ?? 0) >= 0.6;
    if (isVerb && PREPOSITIONS.has(label.at(-1)!) && label.at(-1) !== 'by') return isBackward;
    return isBackward !== (isPassive === (isVerb && label.at(-1) !== 'by'));
  }

  along(way: Way, given: Given): Meanings {
    const { free } = this.sketch;
    const meanings: Meanings = new Map();
    const offer = (position: number, alike: number, meaning: Omit<Meaning, 'score'>): void => {
      const isOwn = position >= given.span.from && position < given.span.to;
      const score = alike * this.nearness(position, given);
      const earlier = meanings.get(position);
      if (alike < ALIKE || isOwn) return;
      if (earlier && meaning.types && earlier.step === meaning.step)
        Object.assign(earlier, meaning, { score: Math.max(score, earlier.score) });
      else if (score > (earlier?.score ?? 0)) meanings.set(position, { ...meaning, score });
    };
    const names = way.steps.map(({ predicate }) => this.schema.namesOf(predicate));
    if (way.qualifier && !way.isHeld) names.push(this.schema.namesOf(way.qualifier, true));
    names.forEach((own, step) =>
      this.against(own).forEach((alike, at) => {
        if (alike < ALIKE || step > 0 || given.names || !this.isTurned(free[at], way))
          offer(free[at], alike, { step, isName: true });
      }),
    );
    for (const { span, types, likeness: alike } of this.typeMentions) {
      way.stops.forEach((nodes, step) => {
        if (!nodes.some((node) => this.schema.hasType(node, types))) return;
        for (let at = span.from; at < span.to; at++) offer(at, Math.max(ALIKE, 0.9 * alike), { step, types });
      });
    }
    return meanings;
  }
}
