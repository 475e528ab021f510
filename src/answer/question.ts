import type { Word } from '../graph/words.js';

/** A thing that the question names. */
export interface Topic {
  /** Several when namesakes cannot be told apart. */
  nodes: readonly number[];
  /** The words that name it. Absent when the caller gave a topic that the question spells another way. */
  span?: Span;
  /** The words are a part of its name, or have a typo. */
  guessed?: boolean;
}

/** Word positions, `to` excluded. */
export interface Span {
  from: number;
  to: number;
}

export interface LinkedQuestion {
  words: Word[];
  topics: Topic[];
}

export const MAX_QUESTION_WORDS = 100;
export const MAX_TOPICS = 6;

export const overlaps = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

export const covers = (span: Span | undefined, position: number): boolean =>
  span !== undefined && span.from <= position && position < span.to;

export const positionsOf = ({ from, to }: Span): number[] => Array.from({ length: to - from }, (_, at) => from + at);

export const textsOf = (words: Word[], { from, to }: Span): string[] => words.slice(from, to).map(({ text }) => text);

/** "Didn't" becomes "did not". Names are linked first, since a title may hold such a word. */
function spelledOut(word: Word, position: number, words: Word[]): Word {
  const isContraction = (at: number): boolean =>
    words[at]?.text.endsWith('n') && words[at + 1]?.text === 't' && words[at + 1].start === words[at].end + 1;
  if (isContraction(position)) return { ...word, text: word.text.slice(0, -1) };
  return isContraction(position - 1) ? { ...word, text: 'not' } : word;
}

/** The words that name no topic: what the question asks about them. */
export const askingWords = ({ words, topics }: LinkedQuestion): Word[] =>
  words.map(spelledOut).filter((_, position) => !topics.some(({ span }) => covers(span, position)));

/** A word of the question as seen from one topic, whose name has become "x". The other topics have become "y". */
export interface ViewWord {
  text: string;
  role: 'focus' | 'topic' | 'word';
  word: Word;
}

export function viewFrom(focus: Topic, { words, topics }: LinkedQuestion): ViewWord[] {
  return words.map(spelledOut).flatMap((word, position): ViewWord[] => {
    const topic = topics.find(({ span }) => covers(span, position));
    if (!topic) return [{ text: word.text, role: 'word', word }];
    if (position > topic.span!.from) return [];
    return [topic === focus ? { text: 'x', role: 'focus', word } : { text: 'y', role: 'topic', word }];
  });
}
