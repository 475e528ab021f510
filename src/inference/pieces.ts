import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { LRUCache } from 'lru-cache';

/** What a token is part of. The trainer has the same list. */
export enum Part {
  Plain,
  Subject,
  Label,
  Object,
  Sentence,
  SubjectInSentence,
  ObjectInSentence,
  Break,
}

export type Piece = [part: Part, text: string];

export interface Tokens {
  ids: number[];
  parts: Part[];
}

const MAX_TOKENS = 128;
const MAX_WORD_LENGTH = 40;

/** Turns the input of the aligner or the checker into tokens. */
export class PieceTokenizer {
  private readonly words: LRUCache<string, number[]>;
  private readonly start: number;
  private readonly end: number;

  constructor(path: string) {
    const tokenizer = new Tokenizer(JSON.parse(readFileSync(path, 'utf8')), {});
    [this.start, this.end] = tokenizer.encode('').ids;
    const memoMethod = (word: string): number[] => tokenizer.encode(word, { add_special_tokens: false }).ids;
    this.words = new LRUCache({ max: 100_000, memoMethod });
  }

  encode(pieces: Piece[]): Tokens {
    const tokens: [id: number, part: Part][] = [[this.start, Part.Plain]];
    for (const [part, text] of pieces) {
      if (part === Part.Break) tokens.push([this.end, part]);
      for (const word of text.match(/\S+/g) ?? [])
        for (const id of this.words.memo(word.slice(0, MAX_WORD_LENGTH))) tokens.push([id, part]);
    }
    // The sentence gives way first, from its end, and the fact last.
    for (let at = tokens.length - 1; at > 0 && tokens.length > MAX_TOKENS; at--)
      if (tokens[at][1] === Part.Sentence) tokens.splice(at, 1);
    tokens.length = Math.min(tokens.length, MAX_TOKENS);
    return { ids: tokens.map(([id]) => id), parts: tokens.map(([, part]) => part) };
  }
}
