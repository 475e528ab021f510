import { closeSync, openSync, writeSync } from 'node:fs';
import { CandidateFeatures } from '../../src/answer/features/candidates.js';
import { RouteFeatures } from '../../src/answer/features/routes.js';
import { floats, integers, table, type Tensors } from '../../src/answer/features/tensors.js';
import type { QuestionEncoder } from '../../src/inference/question-encoder.js';
import type { Example } from './example.js';

/**
 * Writes examples for `trainer/data.py`: an index in JSON Lines, the tensors as 32-bit words, and the vectors,
 * which many examples share and so name by row.
 */
export class Writer {
  private readonly files: Record<string, number>;
  private readonly rowsOfText = new Map<string, number>();
  private readonly rowsOfView = new Map<string, number[]>();
  private rowCount = 0;

  constructor(
    path: string,
    private readonly encoder: QuestionEncoder,
  ) {
    this.files = Object.fromEntries(
      ['jsonl', 'bin', 'f32'].map((ending) => [ending, openSync(`${path}.${ending}`, 'w')]),
    );
  }

  async write(set: string, split: string, example: Example, nodes: number[]): Promise<void> {
    const { subgraph, rightRoutes, exact, isRight, proposed } = example;
    const routes = new RouteFeatures(subgraph);
    const reaching = nodes.map((node) => ({ node, routes: subgraph.routes.filter((route) => route.reaches(node)) }));
    const candidates = new CandidateFeatures(subgraph, reaching);
    const views = await Promise.all(routes.views.map((view) => this.viewRows(view.map(({ text }) => text))));
    const tensors: Tensors = {
      ...routes.tensors,
      ...candidates.tensors,
      text_rows: await this.textRows(routes.texts.values),
      label_rows: await this.textRows(candidates.texts.values),
      context_rows: table(views, views[0].length),
      route_right: integers(subgraph.routes.map((route) => Number(rightRoutes.has(route)))),
      candidate_labels: floats(
        nodes.map((node) => [isRight(node), proposed.includes(node)]),
        2,
      ),
    };
    writeSync(this.files.bin, Buffer.concat(Object.values(tensors).map(({ data }) => new Uint8Array(data.buffer))));
    const dims = Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, tensor.dims]));
    writeSync(this.files.jsonl, `${JSON.stringify({ set, split, exact, dims })}\n`);
  }

  close(): void {
    for (const file of Object.values(this.files)) closeSync(file);
  }

  private async textRows(texts: string[]): Promise<Tensors[string]> {
    const fresh = texts.filter((text) => !this.rowsOfText.has(text));
    (await this.encoder.embed(fresh)).forEach((vector, at) => this.rowsOfText.set(fresh[at], this.store(vector)));
    return table([texts.map((text) => this.rowsOfText.get(text)!)], texts.length);
  }

  private async viewRows(words: string[]): Promise<number[]> {
    const key = String(words);
    if (!this.rowsOfView.has(key))
      this.rowsOfView.set(
        key,
        (await this.encoder.embedInContext(words)).map((vector) => this.store(vector)),
      );
    return this.rowsOfView.get(key)!;
  }

  private store(vector: Float32Array): number {
    writeSync(this.files.f32, vector);
    return this.rowCount++;
  }
}
