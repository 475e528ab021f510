import { isBefore } from '../graph/interval.js';
import type { Snapshot } from '../graph/snapshot.js';
import { differ, surveyOf } from '../ontology/contradictions.js';
import type { LoadedGraph } from '../ontology/load-graph.js';
import { unique, uniqueBy } from '../runtime/collections.js';
import { datesOf, type Dates } from './period.js';
import type { Verdict } from './verdict.js';

/** The keys of triples that give one subject different values for a single-valued predicate, at one time. */
export type Disagreement = string[];

const SIDES_SHOWN = 10;
const MAX_DISAGREEMENTS = 100;

/** One that ends in the year that another starts is its forerunner. One with no dates speaks of the present. */
function areAtOnce(a?: Dates, b?: Dates): boolean {
  if (!a || !b) return !(a ?? b)?.end && !(a ?? b)?.points.length;
  if (a.points.length + b.points.length > 0)
    return a.points.some((one) => b.points.some((other) => one.startsWith(other) || other.startsWith(one)));
  const outlasts = ({ end }: Dates, { start }: Dates): boolean => !end || (start !== undefined && isBefore(start, end));
  return outlasts(a, b) && outlasts(b, a);
}

/** The disagreements that some triples are a side of. */
export async function disagreementsOn(graph: LoadedGraph, keys: Iterable<string>): Promise<Disagreement[]> {
  const { snapshot } = graph;
  const { subjects, predicates, objects, nodes } = snapshot;
  const rivalsOf = (triple: number): number[] =>
    [...snapshot.outgoing(subjects[triple])].filter(
      (other) =>
        predicates[other] === predicates[triple] &&
        differ(nodes[objects[other]], nodes[objects[triple]]) &&
        areAtOnce(datesOf(snapshot, other), datesOf(snapshot, triple)),
    );
  const found: Disagreement[] = [];
  const triples = unique(keys).map((key) => snapshot.findTriple(key)!);
  for (const triple of uniqueBy(triples, (one) => `${subjects[one]} ${predicates[one]}`)) {
    const rivals = rivalsOf(triple);
    // The survey reads the whole graph, so it waits until a subject has two values.
    if (rivals.length === 0 || !(await surveyOf(graph)).singles.has(snapshot.predicateIris.values[predicates[triple]]))
      continue;
    const sides = [triple, ...rivals].slice(0, SIDES_SHOWN).sort((a, b) => a - b);
    if (found.push(sides.map((side) => snapshot.keys[side])) === MAX_DISAGREEMENTS) break;
  }
  return found;
}

export const keysUnder = (verdicts: Pick<Verdict, 'paths'>[]): string[] =>
  verdicts.flatMap(({ paths }) => paths.flat().map(({ triple }) => triple));

const EITHER = new Intl.ListFormat('en', { type: 'disjunction' });

export function describeDisagreements([first, ...more]: Disagreement[], snapshot: Snapshot): string | undefined {
  if (!first) return undefined;
  const sides = first.map((key) => snapshot.triple(snapshot.findTriple(key)!));
  const values = EITHER.format(unique(sides.map(({ object }) => snapshot.labelOfTerm(object))));
  const about = `"${snapshot.labelOf(sides[0].predicate)}" of ${snapshot.labelOfTerm(sides[0].subject)}`;
  return `The sources disagree on ${about}: ${values}${more.length > 0 ? `, and on ${more.length} more` : ''}.`;
}

/** Says in each supported verdict's reason that a source disputes a fact under it. */
export function withDisagreements(verdicts: Verdict[], graph: LoadedGraph): Promise<Verdict[]> {
  const noted = async (verdict: Verdict): Promise<Verdict> => {
    if (verdict.status !== 'SUPPORTED') return verdict;
    const dispute = describeDisagreements(await disagreementsOn(graph, keysUnder([verdict])), graph.snapshot);
    return dispute ? { ...verdict, reason: [dispute, verdict.reason].filter(Boolean).join(' ') } : verdict;
  };
  return Promise.all(verdicts.map(noted));
}
