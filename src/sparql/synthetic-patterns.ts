import { upsert } from '../runtime/collections.js';

/** Triples of a variable, a predicate and a variable. */
export type Pattern = string[][];

/** A predicate as an edge between types. */
export interface TypedEdge {
  iri: string;
  ends: [domain: string[], range: string[]];
}

/** OAK+MEND's ten shapes. Each edge is two variables, and shares one of them with an earlier edge. */
const SHAPES = [
  'ab bc',
  'ac bc',
  'ab ac',
  'ab bc cd',
  'ab bc dc',
  'ac bc cd',
  'ad bd cd',
  'ab bd ac',
  'ab bc bd',
  'ab ac ad',
];
const PER_SHAPE = 10_000;

/** For each shape, the sets of predicates whose domains and ranges meet in it. Of too many, a fixed sample. */
export function syntheticPatterns(edges: TypedEdge[]): Pattern[] {
  const byType = [0, 1].map((end) => {
    const index = new Map<string, number[]>();
    edges.forEach(({ ends }, at) => ends[end].forEach((type) => upsert(index, type, () => []).push(at)));
    return index;
  });
  return SHAPES.flatMap((shape) => {
    const links = shape.split(' ');
    const found = new Map<number, number[]>();
    function extend(chosen: number[], typesOf: Record<string, string[]>): void {
      const link = links[chosen.length];
      const end = link[0] in typesOf ? 0 : 1;
      const fitting =
        chosen.length === 0 ? edges.keys() : new Set(typesOf[link[end]].flatMap((type) => byType[end].get(type) ?? []));
      for (const edge of fitting) {
        if (chosen.includes(edge)) continue;
        const all = [...chosen, edge];
        if (all.length === links.length) {
          upsert(
            found,
            all.toSorted((a, b) => a - b).reduce((key, at) => key * edges.length + at),
            () => all,
          );
          continue;
        }
        const narrowed = edges[edge].ends.map((types, at) => [
          link[at],
          types.filter((type) => typesOf[link[at]]?.includes(type) ?? true),
        ]);
        extend(all, { ...typesOf, ...Object.fromEntries(narrowed) });
      }
    }
    extend([], {});
    const shuffled = (key: number): number => Math.imul(key, 0x9e3779b1);
    return [...found.keys()]
      .sort((a, b) => shuffled(a) - shuffled(b))
      .slice(0, PER_SHAPE)
      .map((key) => found.get(key)!.map((edge, at) => [`?${links[at][0]}`, edges[edge].iri, `?${links[at][1]}`]));
  });
}
