import { hedgesIn } from '../graph/hedges.js';
import type { Period } from '../graph/interval.js';
import { namesOf, type Snapshot } from '../graph/snapshot.js';
import { foldedWords, PREPOSITIONS, wordsOf, type Word } from '../graph/words.js';
import { periodsIn } from './period.js';
import { textsOf, type LinkedQuestion, type Span } from './question.js';

/** A phrase such as "in 2019" or "for scrap" that is taken out of a question, and checked on each answer's facts. */
export interface Condition {
  words: Word[];
  period?: Period;
}

/** Gives the source sentences of each triple. */
export type Sentences = (triples: number[]) => Promise<string[][]>;

const MAX_CONDITIONS = 2;

/** The ways to read a question with one condition set aside: a date first, then a phrase that ends the question. */
export function conditionalReadings({ words, topics }: LinkedQuestion): (LinkedQuestion & { condition: Condition })[] {
  const dated = periodsIn(words);
  const trailing = [...words.keys()]
    .filter((at) => at < words.length - 1 && PREPOSITIONS.has(words[at].text) && !/^(?:of|by)$/.test(words[at].text))
    .map((from) => ({ span: { from, to: words.length }, period: undefined }))
    .filter(({ span }) => !dated.some((date) => date.span.from === span.from));
  const cuts = (span: Span, at: number): boolean => span.from < at && at < span.to;
  return [...dated, ...trailing.reverse()]
    .filter(
      ({ span: { from, to } }) =>
        !topics.some(({ span }) => span && (cuts(span, from) || cuts(span, to) || span.from === from)),
    )
    .map(({ span: { from, to }, period }) => ({
      condition: { words: words.slice(from, to), period },
      words: words.toSpliced(from, to - from),
      topics: topics
        .filter(({ span }) => !span || span.to <= from || span.from >= to)
        .map(({ span, ...topic }) => {
          const shift = span && span.from >= to ? to - from : 0;
          return { ...topic, span: span && { from: span.from - shift, to: span.to - shift } };
        }),
    }))
    .filter((reading) => reading.topics.length > 0 && reading.words.length > 0)
    .slice(0, MAX_CONDITIONS);
}

export const quoteOf = ({ words }: Condition): string => `"${words.map(({ raw }) => raw).join(' ')}"`;

/**
 * Whether a sentence says the condition of this very triple. It must stand right after the triple's second end, right
 * before "by" and that end, or at the start, before the first end. Anywhere else it may belong to another clause.
 */
export function statesCondition(sentence: string, condition: Condition, snapshot: Snapshot, triple: number): boolean {
  if (hedgesIn(sentence).length > 0) return false;
  const words = wordsOf(sentence);
  const spansOf = (phrase: string[]): Span[] =>
    [...words.keys()]
      .map((from) => ({ from, to: from + phrase.length }))
      .filter((span) => String(textsOf(words, span)) === String(phrase));
  const ends = [snapshot.subjects[triple], snapshot.objects[triple]].map((node) =>
    namesOf(snapshot.nodes[node]).flatMap((name) => spansOf(foldedWords(name))),
  );
  // A name that occurs twice is in two clauses.
  if (ends.some((spans) => new Set(spans.map(({ from }) => from)).size !== 1)) return false;
  const [first, second] = ends.map((spans) => spans.sort((a, b) => b.to - a.to)[0]).sort((a, b) => a.from - b.from);
  const { period } = condition;
  const stated = period
    ? periodsIn(words)
        .filter((date) => date.period.startsWith(period))
        .map(({ span }) => span)
    : spansOf(condition.words.map(({ text }) => text));
  const isOneClause = !textsOf(words, { from: first.to, to: second.from }).some((word) =>
    /^(?:and|but|then)$/.test(word),
  );
  return stated.some(
    ({ from, to }) =>
      from === second.to ||
      (isOneClause && ((words[to]?.text === 'by' && to + 1 === second.from) || (from === 0 && to === first.from))),
  );
}
