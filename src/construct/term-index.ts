import type { Embed } from '../inference/onnx.js';
import { cosine } from '../inference/vectors.js';
import { groupBy, maxBy, uniqueBy } from '../runtime/collections.js';

export interface Named<Value> {
  /** In the normal form that lookups use. */
  name: string;
  value: Value;
  isLabel: boolean;
}

export interface Near<Value> extends Named<Value> {
  score: number;
}

/** Finds ontology terms by name or by meaning. The names are embedded only if some label needs it. */
export class TermIndex<Value> {
  private readonly byName: Map<string, Named<Value>[]>;
  private readonly byValue: Map<Value, Named<Value>[]>;
  private vectors?: Promise<Float32Array[]>;

  constructor(
    private readonly entries: Named<Value>[],
    private readonly embed: Embed,
  ) {
    this.byName = groupBy(entries, ({ name }) => name);
    this.byValue = groupBy(entries, ({ value }) => value);
  }

  /** Terms with this label come before terms with this alias. */
  exact(name: string): Named<Value>[] {
    const entries = (this.byName.get(name) ?? []).toSorted((a, b) => Number(b.isLabel) - Number(a.isLabel));
    return uniqueBy(entries, ({ value }) => value);
  }

  /** For each name, the terms whose best cosine to it is at least `floor`, nearest first. */
  async nearest(names: string[], floor: number): Promise<Near<Value>[][]> {
    if (names.length === 0) return [];
    const vectors = await (this.vectors ??= this.embed(this.entries.map(({ name }) => name)));
    return (await this.embed(names)).map((vector) => {
      const near: Near<Value>[] = [];
      for (let at = 0; at < vectors.length; at++) {
        const score = cosine(vector, vectors[at]);
        if (score >= floor) near.push({ ...this.entries[at], score });
      }
      return uniqueBy(
        near.sort((a, b) => b.score - a.score),
        ({ value }) => value,
      );
    });
  }

  /** The cosine between each name and its term's own label. */
  async nearnessToLabel(entries: Named<Value>[]): Promise<number[]> {
    const vectors = await this.embed(entries.flatMap(({ name, value }) => [name, this.byValue.get(value)![0].name]));
    return entries.map((_, at) => cosine(vectors[2 * at], vectors[2 * at + 1]));
  }

  /** The given terms by their best cosine to a name, nearest first. */
  async rank(name: string, values: Value[]): Promise<Near<Value>[]> {
    const entries = values.flatMap((value) => this.byValue.get(value) ?? []);
    const [vector, ...vectors] = await this.embed([name, ...entries.map((entry) => entry.name)]);
    const scored = entries.map((entry, at) => ({ ...entry, score: cosine(vector, vectors[at]) }));
    const best = [...groupBy(scored, ({ value }) => value).values()].map((group) =>
      maxBy(group, ({ score }) => score)!,
    );
    return best.sort((a, b) => b.score - a.score);
  }
}
