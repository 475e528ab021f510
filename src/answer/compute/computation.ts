import { LRUCache } from 'lru-cache';
import type { Snapshot } from '../../graph/snapshot.js';
import { surveyOf } from '../../ontology/contradictions.js';
import { upsert } from '../../runtime/collections.js';
import { describeDisagreements, disagreementsOn, keysUnder, type Disagreement } from '../disagreement.js';
import { MAX_ANSWERS } from '../proposers.js';
import type { Verdict } from '../verdict.js';
import { censusOf } from './census.js';
import { amountText, readingOf } from './describe.js';
import { linksUnder, measuredIn, type Plan } from './plan.js';
import { NotComputed } from './refusal.js';
import { runPlan, type Queryable, type Result } from './run.js';
import { candidatesFor, countUnmapped } from './sort.js';

export interface Computation {
  plan: Plan;
  reading: string;
  sparql: string;
  value?: string;
  unit?: string;
  unreadSources: number;
  unmappedFacts: number;
  incomparableFacts: number;
  undecidedMembers: number;
}

export interface Computed {
  computation: Computation;
  text: string;
  /** How the question was read, and what was left out. */
  reason: string;
  /** The first few. */
  operands: Verdict[];
  truncated: boolean;
  disagreements: Disagreement[];
}

export interface Operands {
  length: number;
  at(index: number): Verdict;
}

const NAMES_IN_TEXT = 50;
const LIST = new Intl.ListFormat('en');

export async function compute(plan: Plan, graph: Queryable, unreadSources: number): Promise<Computed> {
  const { snapshot } = graph;
  const result = await runPlan(plan, graph);
  const all = await operandsIn(plan, result, graph);
  pagedIn(snapshot).set(result.sparql, all);
  const operands = Array.from({ length: Math.min(MAX_ANSWERS, all.length) }, (_, at) => all.at(at));
  const { undecided, trace, isClosed } = result.sorted;
  const computation: Computation = {
    plan,
    reading: readingOf(plan, snapshot),
    sparql: result.sparql,
    value: result.value,
    unit: plan.ranking?.by === 'COUNT' ? undefined : measuredIn(plan.things)?.to.numbers?.unit,
    unreadSources,
    unmappedFacts:
      result.value === 'true' && !plan.ranking ? 0 : await countUnmapped(plan.things, result.sorted, graph),
    incomparableFacts: trace.incomparable.size,
    undecidedMembers: undecided.length,
  };
  // Where nothing is named, a source that was not read may hold the very thing that is asked for.
  const isOpen =
    !isClosed || undecided.length > 0 || (!plan.things.oneOf && unreadSources + computation.unmappedFacts > 0);
  if (result.value === 'false' && !plan.ranking && isOpen)
    throw new NotComputed(`The graph says neither yes nor no. It was read as: ${computation.reading}`);
  const disagreements = await disagreementsOn(graph, [
    ...keysUnder(operands),
    ...(await disputedKeys(plan, result, graph)),
  ]);
  const dispute = describeDisagreements(disagreements, snapshot);
  if (plan.kind === 'YES_NO' && dispute) throw new NotComputed(dispute, disagreements.flat());
  return {
    computation,
    text: textOf(computation, result, snapshot) + (dispute ? ' (the sources disagree)' : ''),
    reason: [computation.reading, dispute, gapsIn(computation)].filter(Boolean).join(' '),
    operands,
    truncated: all.length > operands.length,
    disagreements,
  };
}

// Only later pages come from here. A question is always computed anew.
const paged = new WeakMap<Snapshot, LRUCache<string, Operands>>();

const pagedIn = (snapshot: Snapshot): LRUCache<string, Operands> =>
  upsert(paged, snapshot, () => new LRUCache({ max: 4 }));

/** All the operands of a plan that has been run on this graph before. */
export async function operandsOf({ plan, sparql }: Computation, graph: Queryable): Promise<Operands> {
  const cache = pagedIn(graph.snapshot);
  if (!cache.has(sparql)) cache.set(sparql, await operandsIn(plan, await runPlan(plan, graph), graph));
  return cache.get(sparql)!;
}

async function operandsIn(
  { kind, things, ranking, references = [] }: Plan,
  result: Result,
  graph: Queryable,
): Promise<Operands> {
  const { snapshot } = graph;
  // A no rests on the facts of everything that it is about.
  const nodes =
    kind === 'YES_NO' && !ranking && result.value === 'false'
      ? candidatesFor(things, await censusOf(snapshot), graph)
      : result.operands;
  const trace = result.sorted.trace.withPaths();
  return {
    length: nodes.length,
    at: (index) => ({
      answer: snapshot.nodes[nodes[index]].label,
      node: nodes[index],
      status: 'SUPPORTED',
      paths: [
        ...trace
          .of(things, nodes[index])
          .paths.map((hops) => hops.map(({ triple, qualifier }) => ({ triple: snapshot.keys[triple], qualifier }))),
        ...references.map((triple) => [{ triple }]),
      ],
    }),
  };
}

/** Also those of the operands past the first few. */
async function disputedKeys({ things }: Plan, { operands }: Result, graph: Queryable): Promise<string[]> {
  const { snapshot } = graph;
  const used = new Set(linksUnder(things).map(({ predicate }) => snapshot.predicateIris.find(predicate)));
  const groups = (await surveyOf(graph)).contradictions.filter(([at]) => used.has(snapshot.predicates[at]));
  const passing = new Set(groups.length > 0 ? operands : []);
  return groups.filter(([at]) => passing.has(snapshot.subjects[at])).map(([at]) => snapshot.keys[at]);
}

function textOf({ plan, value, unit }: Computation, { operands, values }: Result, { nodes }: Snapshot): string {
  const isDate = plan.ranking?.by === 'VALUE' && measuredIn(plan.things)!.to.dates;
  const shown = (one: string): string => (isDate ? one : amountText(one, unit));
  if (plan.kind === 'YES_NO') return value === 'true' ? 'Yes' : 'No';
  if (value !== undefined) return shown(value);
  if (operands.length === 0) return 'None in the graph';
  const names = operands
    .slice(0, NAMES_IN_TEXT)
    .map((node, at) => nodes[node].label + (values ? ` (${shown(values[at])})` : ''));
  const more = operands.length - names.length;
  return LIST.format(more > 0 ? [...names, `${amountText(more)} more`] : names);
}

function gapsIn({ unreadSources, unmappedFacts, incomparableFacts, undecidedMembers }: Computation): string {
  const counted = (count: number, noun: string, why: string): string | never[] =>
    count > 0 ? `${amountText(count)} ${noun}${count > 1 ? 's' : ''} ${why}` : [];
  const gaps = [
    counted(undecidedMembers, 'thing', 'with no usable fact to decide by'),
    counted(incomparableFacts, 'fact', 'with a unit or date that does not compare'),
    counted(unmappedFacts, 'fact', 'with an unmapped predicate'),
    counted(unreadSources, 'source', 'that could not be read whole'),
  ].flat();
  return gaps.length > 0 ? `Left out: ${LIST.format(gaps)}.` : '';
}
