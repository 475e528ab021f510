import type { Fact, Scene } from './scene.js';

/** What is timed. It throws on a wrong result, and returns false for a question that got no verified answer. */
export type Work = () => Promise<unknown>;

/** Sets up one round, which is not timed, around a fact that no earlier round had. */
export type Operation = (scene: Scene, fact: Fact) => Work | Promise<Work>;

/** A name lists the doors that it times, and may go on after a colon: "Query.graph, KnowledgeGraph.head: by name". */
export type Table = Record<string, Operation>;

export const tableOf = <Row>(rows: Record<string, Row>, operationOf: (row: Row) => Operation): Table =>
  Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, operationOf(row)]));

/** As a string of GraphQL or SPARQL. */
export const q = (text: string): string => JSON.stringify(text);

/** For a connection that is not empty. */
export const SOME = /"totalCount":[1-9]/;

/** Throws unless the result, as JSON, has the label or matches. */
export function checked<Result>(result: Result, expected: string | RegExp): Result {
  const text = typeof result === 'string' ? result : JSON.stringify(result);
  if (typeof expected === 'string' ? text.toLowerCase().includes(expected.toLowerCase()) : expected.test(text))
    return result;
  throw new Error(`The result lacks ${expected}: ${text.slice(0, 300)}`);
}

/** The values of a field, at any depth of a result. */
export function valuesOf<Value = string>(result: unknown, field: string): Value[] {
  if (typeof result !== 'object' || result === null) return [];
  return Object.entries(result).flatMap(([key, value]) => (key === field ? [value as Value] : valuesOf(value, field)));
}
