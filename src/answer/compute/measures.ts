import type { Literal } from '../../graph/terms.js';
import type { LoadedGraph } from '../../ontology/load-graph.js';
import { groupBy, maxBy } from '../../runtime/collections.js';
import { describeDisagreements, disagreementsOn } from '../disagreement.js';
import { datesOf } from '../period.js';
import { linksUnder, measuredIn, type Link, type Plan, type Things } from './plan.js';
import { NotComputed } from './refusal.js';
import { sortCandidates, type Sorted } from './sort.js';
import { numberIn, type Measured } from './trace.js';

/** Refuses a plan whose numbers would come out, and not mean what was asked. */
export async function checkMeasures(plan: Plan, sorted: Sorted, graph: LoadedGraph): Promise<void> {
  const { snapshot } = graph;
  const { kind, things, ranking } = plan;
  const measure = measuredIn(things);
  const isAboutOne = things.oneOf?.length === 1 && kind !== 'YES_NO';
  const series = sorted.trace.series;
  if (series !== undefined && !isAboutOne) {
    const { subject, predicate } = snapshot.triple(series);
    throw new NotComputed(
      `${snapshot.labelOfTerm(subject)} has "${snapshot.labelOf(predicate)}" for several dates. Say which, as in "in ${(Object.values(datesOf(snapshot, series)!).flat()[0] as string).slice(0, 4)}".`,
    );
  }
  if (!measure) return;
  if (sorted.passing.length === 0)
    throw new NotComputed(`Nothing in the graph fits the question and has "${snapshot.labelOf(measure.predicate)}".`);
  if (
    isAboutOne &&
    kind !== 'SUM' &&
    sorted.measured.get(sorted.passing[0])!.length === 1 &&
    things.links[0] === measure
  )
    throw new NotComputed(
      `The graph has only one "${snapshot.labelOf(measure.predicate)}" of it, and nothing to compare or average.`,
    );
  if (kind === 'RANKING' && things.oneOf && sorted.passing.length < things.oneOf.length)
    throw new NotComputed(`Not all that the question compares have "${snapshot.labelOf(measure.predicate)}".`);
  if (['SUM', 'AVERAGE'].includes(ranking?.by ?? kind)) await checkAddends(sorted, graph);
  else if (ranking?.by === 'VALUE') await checkHolders(plan, sorted, graph);
}

/** Two undated values of one thing are more likely two claims than two amounts. */
async function checkAddends({ measured }: Sorted, graph: LoadedGraph): Promise<void> {
  const { snapshot } = graph;
  for (const facts of measured.values()) {
    if (facts.length === 1 || facts[0].qualifier !== undefined) continue;
    for (const own of groupBy(facts, ({ from }) => from).values()) {
      const details = own.map(({ triple }) => snapshot.detailsOf(triple).qualifiers);
      const isTold =
        details.every(({ length }) => length > 0) &&
        new Set(details.map((one) => JSON.stringify(one))).size === own.length;
      if (own.length === 1 || isTold) continue;
      const keys = own.map(({ triple }) => snapshot.keys[triple]);
      const values = own.map(({ node }) => snapshot.nodes[node].label).join(', ');
      throw new NotComputed(
        describeDisagreements(await disagreementsOn(graph, keys), snapshot) ??
          `${snapshot.nodes[own[0].from].label} has several values (${values}), and nothing says which to count.`,
        keys,
      );
    }
  }
}

/** "Who wrote the longest book?" has no answer if that book has no author, and the next longest must not stand in. */
async function checkHolders({ things, ranking }: Plan, sorted: Sorted, graph: LoadedGraph): Promise<void> {
  const measure = measuredIn(things)!;
  const holders = (linksUnder(things) as Link[]).find(({ to }) => to.links.includes(measure as Link))?.to;
  if (!holders?.types || things.links.length > 1 || things.oneOf) return;
  const { nodes } = graph.snapshot;
  const sizeOf = ({ node }: Measured): number =>
    (measure.to.numbers
      ? numberIn(nodes[node], measure.to.numbers.unit)!
      : Date.parse((nodes[node] as Literal).value)) * (ranking!.isDescending ? 1 : -1);
  const bestOf = ({ measured }: Sorted): Measured => maxBy([...measured.values()].flat(), sizeOf)!;
  const best = bestOf(await sortCandidates(holders satisfies Things, graph));
  if (sizeOf(best) > sizeOf(bestOf(sorted)))
    throw new NotComputed(`${nodes[best.from].label} ranks first, and the graph does not say what is asked of it.`);
}
