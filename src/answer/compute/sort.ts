import { isOpenIri } from '../../graph/terms.js';
import { surveyOf } from '../../ontology/contradictions.js';
import type { LoadedGraph } from '../../ontology/load-graph.js';
import { unique } from '../../runtime/collections.js';
import { paced } from '../../runtime/pace.js';
import { censusOf, kindOf, typesOf, type Census } from './census.js';
import { linksUnder, type Qualified, type Things } from './plan.js';
import { NotComputed } from './refusal.js';
import { numberIn, Trace, Truth, type Measured } from './trace.js';

/** The candidates for some things, sorted by what the graph says of them. */
export interface Sorted {
  passing: number[];
  /** The graph lacks a fact that would decide. */
  undecided: number[];
  /** Every other candidate surely fails. */
  isClosed: boolean;
  /** Empty unless something is measured. */
  measured: Map<number, Measured[]>;
  trace: Trace;
}

/** Oxigraph joins about a million rows a second. */
const MAX_ROWS = 10_000_000;
/** The share of a type that must have a predicate, before one value is taken to rule out others. */
const MOST = 0.8;

export function candidatesFor({ types, oneOf, links }: Things, census: Census, { snapshot }: LoadedGraph): number[] {
  if (oneOf) return oneOf.map((term) => snapshot.nodeOf(term)!);
  if (types) return census.membersOf(types);
  const { predicate, isBackward } = links.find(({ isAbsent }) => !isAbsent)!;
  return census.uses.get(predicate)!.ends[Number(isBackward ?? false)];
}

/** Whether a subject's value for a predicate rules out others. One award each does not: it must be what all of a kind have. */
export async function closedPredicates(graph: LoadedGraph): Promise<(predicate: string, isValue: boolean) => boolean> {
  const [{ singles }, census] = [await surveyOf(graph), await censusOf(graph.snapshot)];
  const { snapshot, ontology } = graph;
  return (predicate, isValue) => {
    const { isSingle } = ontology.predicate(predicate);
    const use = census.uses.get(predicate);
    if (isSingle !== undefined || !use) return isSingle ?? false;
    const [subjects] = use.ends;
    // A date or an amount is seldom one of many, so a small graph's word is taken for it.
    if (isValue) return singles.has(predicate) || use.triples === subjects.length;
    const types = unique(subjects.flatMap((node) => snapshot.entities[node].types));
    return singles.has(predicate) && subjects.length >= MOST * census.membersOf(types).length;
  };
}

export async function sortCandidates(things: Things, graph: LoadedGraph, needsNo = false): Promise<Sorted> {
  const { snapshot, ontology } = graph;
  const census = await censusOf(snapshot);
  const candidates = candidatesFor(things, census, graph);
  const closed = new Set<Qualified>();
  if (needsNo) {
    const isClosed = await closedPredicates(graph);
    for (const link of linksUnder(things)) {
      const isValue = Boolean(link.to.dates ?? link.to.numbers);
      if ('qualifiers' in link && !link.isBackward && isClosed(link.predicate, isValue)) closed.add(link);
    }
  }
  const trace = new Trace({ snapshot, ontology, census }, closed);
  const sorted: Sorted = { passing: [], undecided: [], isClosed: true, measured: new Map(), trace };
  let rows = 0;
  await paced(candidates.length, (at) => {
    const found = trace.of(things, candidates[at]);
    if ((rows += found.rows) > MAX_ROWS)
      throw new NotComputed('It would join more than ten million rows, and run too long. Narrow the question.');
    if (found.truth === Truth.Yes) sorted.passing.push(candidates[at]);
    else if (found.truth === Truth.Missing) sorted.undecided.push(candidates[at]);
    else if (found.truth === Truth.Other) sorted.isClosed = false;
    if (found.truth === Truth.Yes && found.measured.length > 0) sorted.measured.set(candidates[at], found.measured);
  });
  return sorted;
}

/** The facts that no plan can use and that might have counted: those of an undecided thing, or to a thing that is named. */
export async function countUnmapped(
  things: Things,
  { passing, undecided }: Sorted,
  { snapshot, ontology }: LoadedGraph,
): Promise<number> {
  if (ontology.open) return 0;
  const links = linksUnder(things);
  const { uses } = await censusOf(snapshot);
  const used = new Set(links.flatMap(({ predicate }) => [predicate, ...(uses.get(predicate)?.twins ?? [])]));
  const isLeftOut = snapshot.predicateIris.values.map((iri) => isOpenIri(iri) && !used.has(iri));
  if (!isLeftOut.includes(true)) return 0;
  const around = (node: number): number[] =>
    [...snapshot.outgoing(node), ...snapshot.incoming(node)].filter((triple) => isLeftOut[snapshot.predicates[triple]]);
  const named = links.flatMap(({ to }) => to.oneOf ?? []).map((term) => snapshot.nodeOf(term)!);
  const counted = new Set(named.length > 0 ? passing : []);
  const isCandidate = (node: number): boolean =>
    !counted.has(node) &&
    !named.includes(node) &&
    node < snapshot.entities.length &&
    (things.types?.some((type) => typesOf(snapshot.nodes[node]).includes(type)) ?? true);
  const toNamed = named
    .flatMap(around)
    .filter((at) => isCandidate(snapshot.subjects[at]) || isCandidate(snapshot.objects[at]));
  const couldServe = (at: number): boolean => {
    const [value, kind] = [snapshot.nodes[snapshot.objects[at]], kindOf(snapshot.nodes[snapshot.objects[at]])];
    return links.some(({ to }) =>
      to.dates
        ? kind === 'date' || kind === 'year'
        : to.numbers
          ? numberIn(value, to.numbers.unit) !== undefined
          : kind === 'thing' || kind === 'text',
    );
  };
  return new Set([...undecided.flatMap(around).filter(couldServe), ...toNamed]).size;
}
