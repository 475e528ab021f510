import { LRUCache } from 'lru-cache';
import { maxBy } from '../runtime/collections.js';
import type { Statement } from './extraction.js';
import { sentencesOf } from './sentences.js';
import { foldedWords } from './words.js';

/** What a source says about a fact. */
export interface Evidence {
  text: string;
  context?: string;
}

// Facts from one paragraph come one after another.
const wordSets = new LRUCache<string, Set<string>>({ max: 200, memoMethod: (text) => new Set(foldedWords(text)) });
const paragraphs = new LRUCache<string, string[]>({
  max: 4,
  memoMethod: (paragraph) => sentencesOf(paragraph).map(({ text }) => text),
});

/** How much of a name's words a text has, from 0 to 1. */
function shareIn(text: string, name: string): number {
  const [words, wanted] = [wordSets.memo(text), foldedWords(name)];
  return wanted.filter((word) => words.has(word)).length / (wanted.length || 1);
}

/** The sentence of a paragraph that has most of a fact's words. */
export function evidenceIn(paragraph: string, fact: Statement, headings: string[] = []): Evidence {
  const sentences = paragraphs.memo(paragraph);
  const text = maxBy(
    sentences,
    (sentence) =>
      2 * shareIn(sentence, fact.object) + shareIn(sentence, fact.subject) + shareIn(sentence, fact.predicate) / 2,
  )!;
  return { text, context: contextOf(fact, text, [...headings, ...sentences.slice(0, sentences.indexOf(text))]) };
}

const CONTEXT_WORDS = 20;

/** If a sentence lacks one of a fact's names, the words around that name in the last earlier text that has it. */
export function contextOf({ subject, object }: Statement, sentence: string, earlier: string[]): string | undefined {
  const name = [subject, object].find((end) => shareIn(sentence, end) <= 0.5);
  if (name === undefined) return undefined;
  const naming = maxBy(earlier.toReversed(), (text) => shareIn(text, name));
  if (naming === undefined || shareIn(naming, name) <= shareIn(sentence, name)) return undefined;
  const words = naming.split(/\s+/);
  const [first] = foldedWords(name);
  const at = words.findIndex((word) => foldedWords(word).includes(first));
  const from = Math.max(0, Math.min(at - CONTEXT_WORDS / 2, words.length - CONTEXT_WORDS));
  return words.slice(from, from + CONTEXT_WORDS).join(' ');
}
