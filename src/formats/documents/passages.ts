import type { Passage, Quote } from '../../graph/extraction.js';
import { sentencesOf } from '../../graph/sentences.js';
import { digest } from '../../runtime/digest.js';
import { Unreadable } from '../../runtime/text-file.js';

/** A paragraph or a list item, by its place in the text. */
export interface Block {
  start: number;
  end: number;
  headings: string[];
  /** A table's row is one sentence, whatever its cells hold. */
  isRow?: boolean;
}

/** A shorter block, such as a title or the line before a list, mostly stays with the block that follows it. */
const MIN_PASSAGE = 200;
const MAX_PASSAGE = 1500;
/** In a long run of short blocks, one passage ends for about this many characters. */
const RUN = 300;
const TITLE = 30;

/** Whether a passage ends after a block depends on that block alone, so an edit leaves the other passages as they were. */
function endsPassage(block: string): boolean {
  if (block.length >= MIN_PASSAGE) return true;
  const leadsIn = block.endsWith(':') || (block.length < TITLE && !/[.;!?。]$/.test(block));
  return !leadsIn && parseInt(digest(block).slice(0, 4), 16) % RUN < block.length;
}

export function passagesOf(text: string, blocks: Block[]): Passage[] {
  const passages: Passage[] = [];
  let isEnded = true;
  for (const { start, end, headings, isRow } of blocks) {
    const block = text.slice(start, end);
    const sentences = isRow ? [{ text: block, start, end }] : sentencesOf(block, start);
    for (const [index, sentence] of (block.length > MAX_PASSAGE
      ? sentences.flatMap(cutIfEndless)
      : sentences
    ).entries()) {
      const last = passages.at(-1);
      if (
        last?.headings === headings &&
        !(index === 0 && isEnded) &&
        last.text.length + sentence.text.length < MAX_PASSAGE
      ) {
        last.text += (index === 0 ? '\n' : ' ') + sentence.text;
        last.sentences.push(sentence);
      } else {
        const context =
          last && (index > 0 || REFERS_BACK.test(sentence.text)) && antecedent(last, passages[0], headings);
        passages.push({ headings, ...(context && { context }), text: sentence.text, sentences: [sentence] });
      }
    }
    isEnded = endsPassage(block);
  }
  if (passages.length === 0) throw new Unreadable('it holds no prose');
  return passages;
}

const PRONOUN = '(?:[Hh]e|[Ss]he|[Ii]t|[Tt]hey|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|[Tt]h(?:e|is|at) [a-z]+)';
/** A pronoun or "the firm" opens the sentence, perhaps after "In 2004," or "Later". */
const REFERS_BACK = new RegExp(`^(?:[^,]{1,40}, |(?:In|By|On|Since|From) [\\w ]{0,12}\\d |Later |Then )?${PRONOUN}\\b`);

/** The last sentence before a passage that does not itself refer back. Only its neighbour and the opening are searched, so that an edit reaches no further. */
function antecedent(previous: Passage, opening: Passage, headings: string[]): string | undefined {
  const stands = ({ text }: Quote): boolean => !REFERS_BACK.test(text);
  return (previous.sentences.findLast(stands) ?? (headings.length === 0 ? opening.sentences.find(stands) : undefined))
    ?.text;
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
