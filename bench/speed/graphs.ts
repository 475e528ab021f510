import { gzipSync } from 'node:zlib';
import { Random } from '../../models/dataset/random.js';
import { readTable } from '../../models/dataset/shared-data.js';
import { quantile } from '../../src/evaluate/score.js';
import { groupBy, unique } from '../../src/runtime/collections.js';
import { build } from '../operations.js';
import type { ServerProcess } from '../server.js';

export const SIZES = ['small', 'wikidata', 'large'] as const;

export type Size = (typeof SIZES)[number];

export interface SizedGraph {
  /** Also its name on a server. */
  name: Size;
  /** Subject, predicate and object, as labels. */
  rows: string[][];
}

export const WIKIDATA = 'kbqa/graphs/wikidata/graph.tsv.gz';

const [SMALLER, LARGER] = [100, 10];

/**
 * `small` has all the facts of a hundredth of Wikidata's subjects. `large` is Wikidata and nine renamed copies, which
 * share its most named objects, so that hubs grow with the graph.
 */
export function graphOf(name: Size, seed: number): SizedGraph {
  const [rows, random] = [readTable(WIKIDATA), new Random(seed)];
  if (name === 'wikidata') return { name, rows };
  if (name === 'small') {
    const kept = new Set(unique(rows.map(([subject]) => subject)).filter(() => random.chance(1 / SMALLER)));
    return { name, rows: rows.filter(([subject]) => kept.has(subject)) };
  }
  const uses = groupBy(rows, ([, , object]) => object);
  const counts = Array.from(uses.values(), ({ length }) => length);
  const hub = quantile(counts, 0.99);
  const copies = Array.from({ length: LARGER - 1 }, (_, copy) => {
    const mark = ` ${'BDFGKLMNP'[copy]}${random.pick([...'aeiou'])}${random.pick([...'qxz'])}`;
    const renamed = (label: string): string => label.replace(/"?$/, (quote) => mark + quote);
    return rows.map(([subject, predicate, object]) => [
      renamed(subject),
      predicate,
      uses.get(object)!.length >= hub ? object : renamed(object),
    ]);
  });
  return { name, rows: rows.concat(...copies) };
}

/** Packed, since the largest is over the limit of an upload. */
export const fileOf = ({ rows }: SizedGraph): Blob =>
  new Blob([gzipSync(`subject\tpredicate\tobject\n${rows.map((row) => row.join('\t')).join('\n')}`, { level: 1 })]);

/** Uploads a graph, builds it under the ontology NONE, and reads it once. */
export async function importGraph(server: ServerProcess, graph: SizedGraph, file = fileOf(graph)): Promise<void> {
  const { name } = graph;
  await build(server, { name, ontology: 'NONE' }, [
    { name: 'graph.tsv.gz', uploadId: await server.client.upload(file) },
  ]);
  const read = await server.client.request<{ graph: { head: { triples: { totalCount: number } } } }>(
    'query ($name: String!) { graph(name: $name) { head { triples(first: 1) { totalCount } } } }',
    { name },
  );
  if (read.graph.head.triples.totalCount === 0) throw new Error(`The graph ${name} was not built.`);
}
