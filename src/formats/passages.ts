import type { Passage, Quote } from '../graph/extraction.js';
import { sentencesOf } from '../graph/sentences.js';
import { Unreadable, type Content } from './reader.js';

/** A paragraph or a list item, by its place in the text. */
export interface Block {
  start: number;
  end: number;
  headings: string[];
}

/** A shorter block, such as a title or the line before a list, stays with the block that follows it. */
const MIN_PASSAGE = 200;
const MAX_PASSAGE = 1500;

/** Passages end where paragraphs do, so an edit to one paragraph leaves the other passages as they were. */
export function passagesOf(text: string, blocks: Block[]): Content {
  const passages: Passage[] = [];
  for (const { start, end, headings } of blocks) {
    for (const [index, sentence] of sentencesOf(text.slice(start, end), start).flatMap(cutIfEndless).entries()) {
      const last = passages.at(-1);
      const room = index === 0 ? MIN_PASSAGE : MAX_PASSAGE - sentence.text.length;
      if (last?.headings === headings && last.text.length < room) {
        last.text += (index === 0 ? '\n' : ' ') + sentence.text;
        last.sentences.push(sentence);
      } else {
        passages.push({ headings, text: sentence.text, sentences: [sentence] });
      }
    }
  }
  if (passages.length === 0) throw new Unreadable('it holds no prose');
  return { passages };
}

const PIECE = new RegExp(`\\S(?:[^]{0,${MAX_PASSAGE - 2}}\\S(?!\\S)|\\S{0,${MAX_PASSAGE - 1}})`, 'gu');

function cutIfEndless(sentence: Quote): Quote[] {
  if (sentence.text.length <= MAX_PASSAGE) return [sentence];
  return [...sentence.text.matchAll(PIECE)].map(({ 0: text, index }) => ({
    text,
    start: sentence.start! + index,
    end: sentence.start! + index + text.length,
  }));
}
