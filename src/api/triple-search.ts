import { Buckets } from '../graph/buckets.js';
import { cleanLabel } from '../graph/extraction.js';
import { entitiesCalled, predicatesCalled } from '../graph/search.js';
import type { Snapshot } from '../graph/snapshot.js';
import { violationsOfTriple } from '../ontology/check-stored.js';
import { groupBy, unique, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { GraphState } from '../store/states.js';
import type { Store } from '../store/store.js';

export type Direction = 'OUTGOING' | 'INCOMING' | 'BOTH';

export interface TripleCriteria {
  subject?: string | null;
  predicate?: string | null;
  object?: string | null;
  source?: string | null;
  valid?: boolean | null;
}

const isGiven = <Value>(value: Value | null | undefined): value is Value => value !== null && value !== undefined;

function hasPredicate({ snapshot }: GraphState, name: string): (triple: number) => boolean {
  const wanted = predicatesCalled(snapshot, name);
  return (triple) => wanted.includes(snapshot.predicates[triple]);
}

export function triplesOfEntity(
  state: GraphState,
  iri: string,
  direction: Direction,
  predicate?: string | null,
): ArrayLike<number> {
  const { snapshot } = state;
  const node = snapshot.nodeOf(iri);
  if (node === undefined) return [];
  const [outgoing, incoming] = [snapshot.outgoing(node), snapshot.incoming(node)];
  const triples =
    direction === 'BOTH'
      ? Int32Array.from(unique([...outgoing, ...incoming]))
      : direction === 'OUTGOING'
        ? outgoing
        : incoming;
  return isGiven(predicate) ? triples.filter(hasPredicate(state, predicate)) : triples;
}

export function tripleCountsOf(
  state: GraphState,
  iri: string,
): { predicate: string; direction: Direction; count: number }[] {
  const { predicates, predicateIris } = state.snapshot;
  return (['OUTGOING', 'INCOMING'] as const)
    .flatMap((direction) =>
      [...groupBy(Array.from(triplesOfEntity(state, iri, direction)), (triple) => predicates[triple])].map(
        ([predicate, { length }]) => ({ predicate: predicateIris.values[predicate], direction, count: length }),
      ),
    )
    .sort((a, b) => b.count - a.count);
}

type Triples = ArrayLike<number>;

/** One criterion: as a test, and as the triples that pass it. */
interface Criterion {
  passes(triple: number): boolean;
  list(): Triples | Promise<Triples>;
}

const among = (triples: number[]): Criterion => {
  const set = new Set(triples);
  return { passes: (triple) => set.has(triple), list: () => triples };
};

const validities = new WeakMap<Snapshot, Promise<Buckets>>();

/** The triples by whether they are valid, found once for a version. */
const validityIn = (state: GraphState): Promise<Buckets> =>
  upsert(validities, state.snapshot, async () => {
    const { snapshot, ontology } = state;
    const isValid = new Uint8Array(snapshot.tripleCount).fill(1);
    if (!ontology.open)
      await paced(
        isValid.length,
        (at) => (isValid[at] = Number(violationsOfTriple(snapshot.triple(at), state).length === 0)),
      );
    return new Buckets(isValid, 2);
  });

/** The numbers of the triples that meet every criterion. The narrowest kind gives the candidates. */
export async function findTriples(
  state: GraphState,
  { subject, predicate, object, source, valid }: TripleCriteria,
  { provenance, sources }: Store,
): Promise<Triples> {
  const { snapshot, version } = state;
  const criteria: Criterion[] = [];
  if (isGiven(subject))
    criteria.push(among(entitiesCalled(snapshot, subject).flatMap((node) => [...snapshot.outgoing(node)])));
  if (isGiven(object)) {
    const values = snapshot.named(object).filter((node) => node >= snapshot.entities.length);
    const nodes = unique([...entitiesCalled(snapshot, object), ...values]);
    criteria.push({
      passes: (triple) => nodes.includes(snapshot.objects[triple]),
      list: () =>
        nodes.length === 1 ? snapshot.incoming(nodes[0]) : nodes.flatMap((node) => [...snapshot.incoming(node)]),
    });
  }
  if (isGiven(source)) {
    const keys = await provenance.quotedBy(version, await sources.named(version, [cleanLabel(source)]));
    criteria.push(among([...keys].flatMap((key) => snapshot.findTriple(key) ?? []).sort((a, b) => a - b)));
  }
  if (isGiven(predicate)) {
    const wanted = predicatesCalled(snapshot, predicate);
    const lists = wanted.map((one) => snapshot.withPredicate(one));
    criteria.push({
      passes: hasPredicate(state, predicate),
      list: () => (lists.length === 1 ? lists[0] : Int32Array.from(lists.flatMap((list) => [...list])).sort()),
    });
  }
  if (isGiven(valid))
    criteria.push({
      passes: (triple) => (violationsOfTriple(snapshot.triple(triple), state).length === 0) === valid,
      list: async () => (await validityIn(state)).of(Number(valid)),
    });

  const [first, ...others] = criteria;
  const candidates = await (first?.list() ?? Int32Array.from(snapshot.keys.keys()));
  if (others.length === 0) return candidates;
  const found: number[] = [];
  await paced(
    candidates.length,
    (at) => others.every(({ passes }) => passes(candidates[at])) && found.push(candidates[at]),
  );
  return found;
}
