import type { Embed } from '../../inference/onnx.js';
import type { Readers } from '../../inference/readers.js';
import { dot } from '../../inference/vectors.js';
import type { Ontology, Predicate, Type } from '../../ontology/ontology.js';
import { chunks, unique, uniqueBy } from '../../runtime/collections.js';
import { predicateName } from '../phrasing.js';
import { termTexts } from '../../inference/reader-inputs.js';
import { textOf } from './term-text.js';

/** A term's position in its table, and its log odds or its cosine. */
export type Scored = [term: number, odds: number];

export interface ReadingModels {
  readers: Readers;
  embed: Embed;
}

const BATCH = 256;
/** Several of a label's nearest names may be one term's. */
const NAMES_PER_TERM = 3;

/** Below this, a term is not worth remembering. */
const HOPELESS = -9;

/** Some terms of an ontology, as the aligner's vectors. They are encoded only if some fact needs them. */
export class TermTable {
  private readonly positions: Map<string, number>;
  private matrix?: Promise<Float32Array>;
  private names?: Promise<{ owners: number[]; matrix: Float32Array }>;

  constructor(
    private readonly terms: (Predicate | Type)[],
    private readonly ontology: Ontology,
    private readonly models: ReadingModels,
  ) {
    this.positions = new Map(terms.map(({ iri }, at) => [iri, at]));
  }

  iriAt(position: number): string {
    return this.terms[position].iri;
  }

  positionOf(iri: string): number {
    return this.positions.get(iri)!;
  }

  /** For each label, the terms with a name that embeds near it, and that name's cosine. */
  async nearest(labels: string[], count: number): Promise<Scored[][]> {
    if (this.terms.length === 0) return labels.map(() => []);
    const { owners, matrix } = await (this.names ??= this.encodeNames());
    const vectors = await this.models.embed(labels.map(predicateName));
    const kept = Math.min(NAMES_PER_TERM * count, owners.length);
    const { best, odds: cosines } = await this.models.readers.rank(joined(vectors), matrix, vectors[0].length, kept);
    return labels.map((_, row) => {
      const near = Array.from({ length: kept }, (_, at): Scored => [
        owners[best[row * kept + at]],
        Math.round(100 * cosines[row * kept + at]) / 100,
      ]);
      return uniqueBy(near, ([term]) => term).slice(0, count);
    });
  }

  /** Each query's best terms, and then its terms in `always`. */
  async rank(queries: Float32Array[], count: number, always: number[][] = []): Promise<Scored[][]> {
    if (this.terms.length === 0) return queries.map(() => []);
    const matrix = await (this.matrix ??= this.encode());
    const [width, kept] = [queries[0].length, Math.min(count, this.terms.length)];
    const { best, odds } = await this.models.readers.rank(joined(queries), matrix, width, kept);
    return queries.map((query, row) => {
      const scored = new Map<number, number>();
      for (let at = row * kept; at < (row + 1) * kept; at++) if (odds[at] > HOPELESS) scored.set(best[at], odds[at]);
      for (const term of always[row] ?? [])
        scored.set(term, dot(query, matrix.subarray(term * width, (term + 1) * width)));
      return [...scored].map(([term, value]) => [term, Math.round(value * 10) / 10]);
    });
  }

  private async encodeNames(): Promise<{ owners: number[]; matrix: Float32Array }> {
    const names = this.terms.map((term) =>
      unique([term.label, ...term.aliases, ...('domain' in term ? term.inverseNames : [])].map(predicateName)),
    );
    return {
      owners: names.flatMap((some, at) => some.map(() => at)),
      matrix: joined(await this.models.embed(names.flat())),
    };
  }

  private async encode(): Promise<Float32Array> {
    const { embed, readers } = this.models;
    const texts = this.terms.map((term) => termTexts(textOf(term, this.ontology)));
    const parts: Float32Array[] = [];
    for (const batch of chunks(texts, BATCH)) {
      const vectors = await embed(batch.flat());
      // A domain or range that is not given is all zeros.
      const given = batch.flat().map((text, at) => (text ? vectors[at] : new Float32Array(vectors[at].length)));
      parts.push(await readers.terms(joined(given), batch.length));
    }
    return joined(parts);
  }
}

function joined(rows: Float32Array[]): Float32Array {
  const matrix = new Float32Array(rows.reduce((sum, row) => sum + row.length, 0));
  rows.reduce((at, row) => (matrix.set(row, at), at + row.length), 0);
  return matrix;
}
