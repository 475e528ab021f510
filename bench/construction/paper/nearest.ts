import type { Embed } from '../../../src/inference/onnx.js';
import { dot } from '../../../src/inference/vectors.js';
import { upsert } from '../../../src/runtime/collections.js';

interface Term {
  iri: string;
  label: string;
  aliases: string[];
}

const MARGIN = 0.05;

/** Ranks terms by the best cosine between a label and any of their names. */
export class Nearest<Kind extends Term> {
  private readonly ranked = new Map<string, Promise<{ term: Kind; score: number }[]>>();

  private constructor(
    private readonly terms: Kind[],
    private readonly vectors: Float32Array[][],
    private readonly embed: Embed,
  ) {}

  static async of<Kind extends Term>(terms: Kind[], embed: Embed): Promise<Nearest<Kind>> {
    const all = (await embed(terms.flatMap(({ label, aliases }) => [label, ...aliases]))).values();
    const vectors = terms.map(({ aliases }) => Array.from({ length: aliases.length + 1 }, () => all.next().value!));
    return new Nearest(terms, vectors, embed);
  }

  async all(label: string): Promise<Kind[]> {
    return (await this.scored(label)).map(({ term }) => term);
  }

  /** The terms within 0.05 of the best. */
  async shortlist(label: string): Promise<Kind[]> {
    const scored = await this.scored(label);
    return scored.filter(({ score }) => score >= scored[0].score - MARGIN).map(({ term }) => term);
  }

  private scored(label: string): Promise<{ term: Kind; score: number }[]> {
    return upsert(this.ranked, label, async () => {
      const [vector] = await this.embed([label]);
      return this.terms
        .map((term, at) => ({ term, score: Math.max(...this.vectors[at].map((name) => dot(vector, name))) }))
        .sort((a, b) => b.score - a.score);
    });
  }
}
