import { literalKind } from '../graph/literal.js';
import { isEntity } from '../graph/terms.js';
import type { GraphNode, Snapshot } from '../graph/snapshot.js';
import { groupBy, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { LoadedGraph } from './load-graph.js';

/** A predicate that its ontology says nothing of counts as single-valued if nearly all of enough subjects have one value. */
const [ENOUGH, NEARLY_ALL] = [20, 0.95];

/** 2011 agrees with 6 May 2011. Amounts in two units, and texts in two languages, cannot be compared. */
export function differ(a: GraphNode, b: GraphNode): boolean {
  if (isEntity(a) || isEntity(b)) return a !== b;
  if (a.unit !== b.unit || a.language !== b.language) return false;
  const kind = literalKind(a.datatype);
  return kind === 'time'
    ? !a.value.startsWith(b.value) && !b.value.startsWith(a.value)
    : kind === 'number'
      ? Number(a.value) !== Number(b.value)
      : a.value !== b.value;
}

interface Survey {
  /** The predicates that are single-valued. */
  singles: Set<string>;
  /** The groups of triples that give one subject different values for one of them. A dated triple contradicts none. */
  contradictions: number[][];
}

const surveys = new WeakMap<Snapshot, Promise<Survey>>();

export const surveyOf = (graph: LoadedGraph): Promise<Survey> => upsert(surveys, graph.snapshot, () => survey(graph));

async function survey({ snapshot, ontology }: LoadedGraph): Promise<Survey> {
  const iris = snapshot.predicateIris.values;
  const [subjects, several] = [iris.map(() => 0), iris.map((): number[][] => [])];
  const isDated = (at: number): boolean =>
    snapshot
      .detailsOf(at)
      .qualifiers.some(({ object }) => typeof object !== 'string' && literalKind(object.datatype) === 'time');
  await paced(snapshot.entities.length, (node) => {
    for (const [predicate, triples] of groupBy(snapshot.outgoing(node), (at) => snapshot.predicates[at])) {
      const undated = triples.filter((at) => !isDated(at));
      if (undated.length > 0) subjects[predicate]++;
      const values = undated.slice(0, ENOUGH).map((at) => snapshot.nodes[snapshot.objects[at]]);
      if (values.some((a, at) => values.slice(0, at).some((b) => differ(a, b)))) several[predicate].push(undated);
    }
  });
  const isSingle = (iri: string, at: number): boolean =>
    ontology.predicate(iri).isSingle ??
    (subjects[at] >= ENOUGH && several[at].length <= (1 - NEARLY_ALL) * subjects[at]);
  return {
    singles: new Set(iris.filter(isSingle)),
    contradictions: iris.flatMap((iri, at) => (isSingle(iri, at) ? several[at] : [])),
  };
}
