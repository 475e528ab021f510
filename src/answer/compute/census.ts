import { literalKind } from '../../graph/literal.js';
import type { GraphNode, Snapshot } from '../../graph/snapshot.js';
import { isEntity, isOpenIri, localName, XSD } from '../../graph/terms.js';
import { unique, upsert } from '../../runtime/collections.js';
import { paced } from '../../runtime/pace.js';

/** A year may be a number, since a file's "1500" is read as one unless something says otherwise. */
export type ValueKind = 'thing' | 'text' | 'date' | 'year' | 'number';

export function kindOf(node: GraphNode): ValueKind {
  if (isEntity(node)) return 'thing';
  const kind = literalKind(node.datatype);
  if (kind !== 'time') return kind;
  // A decade or a century compares with no single date.
  return node.unit ? 'text' : node.datatype === `${XSD}gYear` ? 'year' : 'date';
}

export const typesOf = (node: GraphNode): string[] =>
  !isEntity(node) ? [] : node.statedTypes ? [...node.types, ...node.statedTypes] : node.types;

/** What a predicate or a qualifier has as its values, anywhere in the graph. */
export class Values {
  readonly kinds = new Set<ValueKind>();
  /** Undefined stands for no unit. */
  readonly units = new Set<string | undefined>();

  add(node: GraphNode): void {
    this.kinds.add(kindOf(node));
    if (!isEntity(node)) this.units.add(node.unit);
  }
}

export interface Use {
  values: Values;
  qualifiers: Map<string, Values>;
  triples: number;
  /** Unmapped predicates that count as this one, since other facts in the very same words were mapped to it. */
  twins: string[];
  /** How most of its sources put it. */
  wordings: string[];
  /** Its subjects, and its objects. */
  ends: [number[], number[]];
}

/** What the plans for one version need to know of all of it. */
export class Census {
  readonly members = new Map<string, number[]>();
  /** The types that only some source states. */
  readonly stated = new Set<string>();
  readonly uses = new Map<string, Use>();
  private readonly unions = new Map<string, number[]>();

  constructor(
    private readonly snapshot: Snapshot,
    /** For each of the snapshot's predicates, the one that it counts as. */
    private readonly counted: string[],
  ) {}

  predicateOf(triple: number): string {
    return this.counted[this.snapshot.predicates[triple]];
  }

  /** In the snapshot's order. */
  membersOf(types: string[]): number[] {
    if (types.length === 1) return this.members.get(types[0]) ?? [];
    return upsert(this.unions, String(types), () =>
      unique(types.flatMap((type) => this.members.get(type) ?? [])).sort((a, b) => a - b),
    );
  }
}

/** The share of a predicate's triples that a wording must have. A rarer one may mean only a part of it. */
const USUAL = 0.5;

const censuses = new WeakMap<Snapshot, Promise<Census>>();

export const censusOf = (snapshot: Snapshot): Promise<Census> => upsert(censuses, snapshot, () => take(snapshot));

/** For each predicate, how often sources put it in each other way. */
async function wordingsIn(snapshot: Snapshot): Promise<Map<string, { count: number; reversed: boolean }>[]> {
  const wordings = snapshot.predicateIris.values.map(() => new Map<string, { count: number; reversed: boolean }>());
  await paced(snapshot.tripleCount, (triple) => {
    for (const { label, reversed } of snapshot.detailsOf(triple).wordings)
      upsert(wordings[snapshot.predicates[triple]], label, () => ({ count: 0, reversed })).count++;
  });
  return wordings;
}

async function take(snapshot: Snapshot): Promise<Census> {
  const [iris, wordings] = [snapshot.predicateIris.values, await wordingsIn(snapshot)];
  const counted = iris.map((iri) => {
    const mapped = isOpenIri(iri) ? iris.filter((_, at) => wordings[at].get(localName(iri))?.reversed === false) : [];
    return mapped.length === 1 ? mapped[0] : iri;
  });
  const census = new Census(snapshot, counted);
  const uses = counted.map((iri) =>
    upsert(census.uses, iri, (): Use => ({
      values: new Values(),
      qualifiers: new Map(),
      triples: 0,
      twins: [],
      wordings: [],
      ends: [[], []],
    })),
  );
  await paced(snapshot.nodes.length, (node) => {
    for (const type of typesOf(snapshot.nodes[node])) upsert(census.members, type, () => []).push(node);
    for (const type of snapshot.entities[node]?.statedTypes ?? []) census.stated.add(type);
    for (const [end, triples] of [snapshot.outgoing(node), snapshot.incoming(node)].entries()) {
      for (const triple of triples) {
        const { ends, values } = uses[snapshot.predicates[triple]];
        if (ends[end].at(-1) === node) continue;
        ends[end].push(node);
        if (end === 1) values.add(snapshot.nodes[node]);
      }
    }
    for (const triple of snapshot.outgoing(node)) {
      uses[snapshot.predicates[triple]].triples++;
      for (const { predicate, object } of snapshot.detailsOf(triple).qualifiers) {
        const values = upsert(uses[snapshot.predicates[triple]].qualifiers, predicate, () => new Values());
        values.add(snapshot.nodes[snapshot.nodeOf(object)!]);
      }
    }
  });
  uses.forEach((use, at) => {
    const usual = [...wordings[at]].filter(([, { count }]) => count >= USUAL * use.triples).map(([label]) => label);
    use.wordings.push(...usual, ...(counted[at] === iris[at] ? [] : [localName(iris[at])]));
    if (counted[at] !== iris[at]) use.twins.push(iris[at]);
  });
  return census;
}
