import type { ChatProfile, ChatRequest } from '../inference/chat.js';
import { totalOf, type BuildUsage, type Spent } from '../store/spending.js';

export type Size = Pick<Spent, 'promptSize' | 'textSize'>;

/** What the chat template adds to a message, in characters of like cost. */
const FRAME = 18;
/** A character outside the alphabets takes about a token, where four letters do. */
const lengthOf = (text: string): number => text.length + 3 * (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);

/** A model that `isPrimed` has read all but the last message already. */
export function sizeOf({ messages }: ChatRequest, isPrimed: boolean): Size {
  const sizes = messages.map(([, text]) => lengthOf(text) + FRAME);
  return {
    promptSize: isPrimed ? sizes.at(-1)! + FRAME : sizes.reduce((a, b) => a + b),
    textSize: sizes.at(-1)! - FRAME,
  };
}

/** Until a model has been used: tokens for each character, and seconds for each token. */
const USUAL = { prompt: 0.27, completion: 0.42, seconds: { local: 0.09, hosted: 0.02 }, judging: 0.15 };
/** Reading a token takes this share of the time of writing one. */
const PROMPT_TIME = { local: 0.3, hosted: 0.02 };
/** The usual rates count as much as this many characters of experience. */
const USUAL_WEIGHT = 200;

/** What a chat model's calls cost, going by the latest builds that used it. */
export class Rates {
  private extraction: Spent;
  private readonly judging: Spent;

  constructor(
    private readonly model: ChatProfile,
    history: BuildUsage[],
  ) {
    const reported = history.filter(({ promptTokens }) => promptTokens > 0);
    this.extraction = totalOf(reported.filter(({ stage }) => stage === 'EXTRACT'));
    this.judging = totalOf(reported.filter(({ stage }) => stage !== 'EXTRACT'));
  }

  get isMeasured(): boolean {
    return this.extraction.llmCalls > 0;
  }

  learn(spent: Spent): void {
    if (spent.promptTokens > 0) this.extraction = totalOf([this.extraction, spent]);
  }

  /** For calls that extract. */
  expect({ promptSize, textSize }: Size): Pick<Spent, 'promptTokens' | 'completionTokens' | 'seconds'> {
    const { extraction: past } = this;
    const where = this.model.local ? 'local' : 'hosted';
    const rate = (amount: number, size: number, usual: number): number =>
      (amount + usual * USUAL_WEIGHT) / (size + USUAL_WEIGHT);
    const work = (prompt: number, completion: number): number => prompt * PROMPT_TIME[where] + completion;
    const promptTokens = promptSize * rate(past.promptTokens, past.promptSize, USUAL.prompt);
    const completionTokens = textSize * rate(past.completionTokens, past.textSize, USUAL.completion);
    const pace = this.isMeasured ? past.seconds / work(past.promptTokens, past.completionTokens) : USUAL.seconds[where];
    return { promptTokens, completionTokens, seconds: work(promptTokens, completionTokens) * pace };
  }

  /** How much merging and mending add to an amount that extraction costs. */
  judgingShare(amount: keyof Spent): number {
    if (this.model.small) return 0;
    return this.isMeasured
      ? this.judging[amount] / (this.extraction[amount] || 1)
      : amount === 'completionTokens'
        ? 0
        : USUAL.judging;
  }
}
