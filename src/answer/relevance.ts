import type { Step } from '../graph/links.js';
import type { Snapshot } from '../graph/snapshot.js';
import { contentWords } from '../graph/words.js';
import type { Embed } from '../inference/onnx.js';
import { dot } from '../inference/vectors.js';
import { unique } from '../runtime/collections.js';
import { askingWords, type LinkedQuestion } from './question.js';
import { relationText } from './relation-text.js';
import type { Route } from './route.js';

/** A route, or a step that may become one. */
export type Turn = Pick<Route, 'parent' | 'step'>;

/** Ranks routes by how many of the question's words their steps come near, and how near each step comes to one. */
export class Relevance {
  /** For each relation, its nearness to each word. */
  private readonly nearness = new Map<number, { toWords: number[]; most: number }>();
  private words?: Promise<Float32Array[]>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly question: LinkedQuestion,
    private readonly embed: Embed,
  ) {}

  async best<Item extends Turn>(turns: Item[], limit: number): Promise<Item[]> {
    if (turns.length <= limit || limit === 0) return turns.slice(0, limit);
    const parents = unique(turns.map(({ parent }) => parent));
    await this.measure([...parents.flatMap((parent) => parent?.steps ?? []), ...turns.map(({ step }) => step)]);
    return turns
      .map((turn) => ({ turn, score: this.score(turn) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ turn }) => turn);
  }

  private score({ parent, step }: Turn): number {
    const own = this.nearness.get(step >> 1)!;
    const earlier = (parent?.steps ?? []).map((one) => this.nearness.get(one >> 1)!);
    let score = earlier.reduce((sum, { most }) => sum + most, own.most);
    for (let word = 0; word < own.toWords.length; word++) {
      let covered = own.toWords[word];
      for (const { toWords } of earlier) covered = Math.max(covered, toWords[word]);
      score += covered;
    }
    return score;
  }

  private async measure(steps: Step[]): Promise<void> {
    const fresh = unique(steps.map((step) => step >> 1)).filter((relation) => !this.nearness.has(relation));
    const asking = askingWords(this.question).map(({ text }) => text);
    // "Where" and "when" say which relation is meant as much as a noun does.
    this.words ??= this.embed(
      unique([...contentWords(asking), ...asking.filter((word) => /^whe(?:re|n)$/.test(word))]),
    );
    const texts = fresh.map((relation) => relationText(this.snapshot.links.relationOf(relation * 2)).phrase);
    const [words, phrases] = await Promise.all([this.words, this.embed(texts)]);
    fresh.forEach((relation, index) => {
      // Squaring keeps many faint likenesses from outweighing one real match.
      const near = words.map((word) => Math.max(0, dot(word, phrases[index])) ** 2);
      this.nearness.set(relation, { toWords: near, most: Math.max(0, ...near) });
    });
  }
}
