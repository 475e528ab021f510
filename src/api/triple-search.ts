import { cleanLabel } from '../graph/extraction.js';
import { entitiesCalled, predicatesCalled } from '../graph/search.js';
import { violationsOfTriple } from '../ontology/check-stored.js';
import { groupBy, unique } from '../runtime/collections.js';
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

/** The numbers of the triples that meet every criterion. */
export async function findTriples(
  state: GraphState,
  { subject, predicate, object, source, valid }: TripleCriteria,
  { provenance, sources }: Store,
): Promise<ArrayLike<number>> {
  const { snapshot } = state;
  const subjects = isGiven(subject) && entitiesCalled(snapshot, subject);
  const objects =
    isGiven(object) &&
    unique([
      ...entitiesCalled(snapshot, object),
      ...snapshot.named(object).filter((node) => node >= snapshot.entities.length),
    ]);
  const quoted =
    isGiven(source) &&
    (await provenance.quotedBy(state.version, await sources.named(state.version, [cleanLabel(source)])));
  const predicates = !subjects && !objects && isGiven(predicate) && predicatesCalled(snapshot, predicate);
  const ofPredicate =
    predicates && predicates.length < 2 && (predicates.length > 0 ? snapshot.withPredicate(predicates[0]) : []);
  const tests = [
    objects && ((triple: number) => objects.includes(snapshot.objects[triple])),
    isGiven(predicate) && !ofPredicate && hasPredicate(state, predicate),
    quoted && ((triple: number) => quoted.has(snapshot.triple(triple).key)),
    isGiven(valid) && ((triple: number) => (violationsOfTriple(snapshot.triple(triple), state).length === 0) === valid),
  ].filter((test) => test !== false);

  const around = subjects
    ? subjects.flatMap((node) => [...snapshot.outgoing(node)])
    : objects
      ? objects.flatMap((node) => [...snapshot.incoming(node)])
      : ofPredicate;
  if (around && tests.length === 0) return around;
  const found: number[] = [];
  await paced(around ? around.length : snapshot.tripleCount, (at) => {
    const triple = around ? around[at] : at;
    if (tests.every((test) => test(triple))) found.push(triple);
  });
  return found;
}
