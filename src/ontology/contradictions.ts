import { literalKind } from '../graph/literal.js';
import { isEntity } from '../graph/terms.js';
import type { GraphNode } from '../graph/snapshot.js';
import { groupBy } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { CheckedVersion } from './check-stored.js';

/** A predicate that its ontology says nothing of counts as single-valued if nearly all of enough subjects have one value. */
const [ENOUGH, NEARLY_ALL] = [20, 0.95];

/** 2011 agrees with 6 May 2011. Amounts in two units, and texts in two languages, cannot be compared. */
function differ(a: GraphNode, b: GraphNode): boolean {
  if (isEntity(a) || isEntity(b)) return a !== b;
  if (a.unit !== b.unit || a.language !== b.language) return false;
  const kind = literalKind(a.datatype);
  return kind === 'time'
    ? !a.value.startsWith(b.value) && !b.value.startsWith(a.value)
    : kind === 'number'
      ? Number(a.value) !== Number(b.value)
      : a.value !== b.value;
}

/** The groups of triples that give one subject different values for a single-valued predicate. A dated triple contradicts none. */
export async function contradictions({ snapshot, ontology }: CheckedVersion): Promise<number[][]> {
  const subjects = snapshot.predicateIris.values.map(() => 0);
  const several: number[][] = [];
  const isDated = (at: number): boolean =>
    snapshot
      .detailsOf(at)
      .qualifiers.some(({ object }) => typeof object !== 'string' && literalKind(object.datatype) === 'time');
  await paced(snapshot.entities.length, (node) => {
    for (const [predicate, triples] of groupBy(snapshot.outgoing(node), (at) => snapshot.predicates[at])) {
      subjects[predicate]++;
      const undated = triples.filter((at) => !isDated(at));
      const values = undated.slice(0, ENOUGH).map((at) => snapshot.nodes[snapshot.objects[at]]);
      if (values.some((a) => values.some((b) => differ(a, b)))) several.push(undated);
    }
  });
  return [...groupBy(several, ([at]) => snapshot.predicates[at])].flatMap(([predicate, groups]) => {
    const isUsuallySingle = subjects[predicate] >= ENOUGH && groups.length <= (1 - NEARLY_ALL) * subjects[predicate];
    return (ontology.predicate(snapshot.predicateIris.values[predicate]).isSingle ?? isUsuallySingle) ? groups : [];
  });
}
