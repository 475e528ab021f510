import { DataFactory } from 'n3';
import { rounded } from '../../graph/units.js';
import type { Literal } from '../../graph/terms.js';
import type { LoadedGraph } from '../../ontology/load-graph.js';
import { literalOf } from '../../rdf/terms.js';
import { compareText } from '../../runtime/collections.js';
import { censusOf } from './census.js';
import { checkMeasures } from './measures.js';
import { measuredIn, type Plan } from './plan.js';
import { QueryWriter } from './query.js';
import { NotComputed } from './refusal.js';
import { sortCandidates, type Sorted } from './sort.js';

/** Runs a SPARQL query on a graph, and gives its result in the JSON format. */
export type Select = (query: string) => Promise<string>;

export interface Queryable extends LoadedGraph {
  select: Select;
}

export interface Result {
  sparql: string;
  /** Absent for a list, and for a ranking that has no value of its own. */
  value?: string;
  operands: number[];
  /** For a ranking, each operand's value. */
  values?: string[];
  sorted: Sorted;
}

interface Binding {
  type: 'uri' | 'literal' | 'bnode';
  value: string;
  datatype?: string;
  'xml:lang'?: string;
}

type Row = Record<string, Binding | undefined>;

/** How many rows past a ranking's last are read, to find those that tie with it. */
const TIES = 100;

/** Runs a plan as SPARQL. The facts that are found for its operands must bear the result out. */
export async function runPlan(plan: Plan, graph: Queryable): Promise<Result> {
  const { snapshot } = graph;
  const { kind, things, ranking } = plan;
  const sorted = await sortCandidates(things, graph, kind === 'YES_NO');
  await checkMeasures(plan, sorted, graph);
  const { passing } = sorted;
  const sparql = new QueryWriter(snapshot, await censusOf(snapshot)).query(plan);
  const ask = async (query: string): Promise<{ boolean?: boolean; results: { bindings: Row[] } }> =>
    JSON.parse(await graph.select(query));
  const confirm = (agrees: boolean): void => {
    if (!agrees) throw new NotComputed('The result of the query could not be traced to its facts.');
  };

  if (kind === 'YES_NO' && !ranking) {
    const { boolean: isYes } = await ask(sparql);
    confirm(isYes === passing.length > 0);
    return { sparql, value: String(isYes), operands: passing, sorted };
  }
  if (!ranking) {
    const { bindings } = (await ask(sparql)).results;
    if (kind === 'LIST') {
      confirm(bindings.length === passing.length);
      const { nodes } = snapshot;
      return { sparql, operands: passing.toSorted((a, b) => compareText(nodes[a].label, nodes[b].label)), sorted };
    }
    const [{ value, things: count = value }] = bindings;
    confirm(value !== undefined && Number(count!.value) === passing.length);
    return { sparql, value: numberText(value!.value), operands: passing, sorted };
  }

  const { limit = Infinity } = ranking;
  const isDate = ranking.by === 'VALUE' && measuredIn(things)!.to.dates !== undefined;
  let best: Row[] = [];
  for (let size = limit + TIES, isCut = true; isCut; size *= TIES) {
    const { bindings } = (await ask(size < Infinity ? `${sparql} LIMIT ${size}` : sparql)).results;
    confirm(bindings.length === Math.min(size, passing.length) && bindings.every(({ value }) => value));
    const last = bindings[limit - 1]?.value!.value;
    const ties = ({ value }: Binding): boolean =>
      isDate ? value.startsWith(last) || last.startsWith(value) : numberText(value) === numberText(last);
    best = bindings.filter(({ value }, at) => at < limit || ties(value!));
    isCut = best.length === size;
  }
  const operands = best.map(({ thing }) => snapshot.nodeOf(termOf(thing!)));
  confirm(operands.every((node) => node !== undefined && sorted.measured.has(node)));
  const values = best.map(({ value }) => (isDate ? value!.value : numberText(value!.value)));
  if (isDate && values.some((value) => value.startsWith('-')))
    throw new NotComputed('Dates before the year 1 are not ranked.');
  const candidate = ranking.candidate && snapshot.nodeOf(ranking.candidate);
  if (typeof candidate === 'number' && !sorted.measured.has(candidate))
    throw new NotComputed(`The graph does not rank ${snapshot.nodes[candidate].label} among them.`);
  return {
    sparql: limit < Infinity ? `${sparql} LIMIT ${best.length}` : sparql,
    value:
      kind === 'RANKING' ? undefined : kind === 'YES_NO' ? String(operands.includes(candidate as number)) : values[0],
    operands: operands as number[],
    values,
    sorted,
  };
}

/** A whole number keeps all its digits. */
const numberText = (value: string): string => (/^-?\d+$/.test(value) ? value : String(rounded(Number(value))));

const termOf = ({ type, value, datatype, 'xml:lang': language }: Binding): string | Literal =>
  type === 'literal'
    ? literalOf(DataFactory.literal(value, language ?? (datatype ? DataFactory.namedNode(datatype) : undefined)))
    : type === 'bnode'
      ? `_:${value}`
      : value;
