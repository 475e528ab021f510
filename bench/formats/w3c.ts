import { DataFactory, Parser, type Quad, type Term } from 'n3';
import { isomorphic } from 'rdf-isomorphic';
import { readRecords, readText } from '../../models/dataset/shared-data.js';
import { literalKind } from '../../src/graph/literal.js';
import { groupBy, uniqueBy } from '../../src/runtime/collections.js';
import { extend, type File } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';
import { asGraph, fromJson, fromTurtle, fromXml, type Solutions } from './result-sets.js';

interface Case {
  suite: string;
  id: string;
  kind: string;
  input?: string;
  base?: string;
  query?: string;
  data?: string[];
  expected?: string;
}

const read = (path: string): string => readText(`build/rdf-tests/${path}`);

const quadsIn = (text: string): Quad[] =>
  uniqueBy(
    new Parser({ baseIRI: 'https://vouchgraph.invalid/' })
      .parse(text)
      .map(({ subject, predicate, object }) => DataFactory.quad(subject, predicate, object)),
    ({ subject, predicate, object }) => `${subject.id} ${predicate.id} ${object.id}`,
  );

/** A number or a boolean by its value alone. */
function byValue(term: Term): Term {
  if (term.termType !== 'Literal') return term;
  const isNumber = literalKind(term.datatypeString) === 'number';
  return isNumber
    ? DataFactory.literal(Number(term.value))
    : term.datatypeString.endsWith('#boolean')
      ? DataFactory.literal(String(/^(?:1|true)$/.test(term.value)))
      : term;
}

/** The W3C's cases, each imported by a build and read back through an export or the protocol endpoint. */
export const w3c = (_split: unknown, limit: number): Promise<void> =>
  withServer(async (server) => {
    const outcomes: [Case, string][] = [];
    const graphs = new Map<string, string>();
    for (const [at, one] of readRecords<Case>('build/rdf-tests/index.jsonl').slice(0, limit).entries()) {
      const paths = one.data ?? (one.input ? [one.input] : []);
      const isNew = !graphs.has(String(paths));
      if (isNew) graphs.set(String(paths), `case-${at}`);
      const name = graphs.get(String(paths))!;
      const problem = isNew ? await imported(server, name, paths, one.base) : undefined;
      outcomes.push([
        one,
        one.query ? await queried(server, name, one) : (problem ?? (await exported(server, name, one))),
      ]);
    }
    for (const [kind, all] of groupBy(outcomes, ([{ suite, kind }]) => `${suite.split('/')[0]} ${kind}`)) {
      console.log(`  ${kind}: ${all.filter(([, outcome]) => outcome === 'passed').length} of ${all.length}`);
      for (const [outcome, some] of groupBy(all, ([, one]) => one))
        if (outcome !== 'passed') console.log(`    ${outcome}: ${some.map(([{ id }]) => id).join(', ')}`);
    }
  });

/** Returns the build's first problem. */
async function imported(
  server: ServerProcess,
  name: string,
  paths: string[],
  base?: string,
): Promise<string | undefined> {
  await server.client.request(
    'mutation ($name: String!) { createGraph(input: { name: $name, ontology: NONE }) { id } }',
    { name },
  );
  const files: File[] = paths.map((path) => ({
    name: path,
    text: (base && path.endsWith('.ttl') ? `@base <${base}> . ` : '') + read(path),
  }));
  if (files.length === 0) return undefined;
  const { id } = await extend(server, name, files);
  const { graphBuild } = await server.client.request<{ graphBuild: { problems: { nodes: { message: string }[] } } }>(
    'query ($id: ID!) { graphBuild(id: $id) { problems { nodes { message } } } }',
    { id },
  );
  return graphBuild.problems.nodes[0]?.message.replace(/^.*(?:could not be read|was left out): /, '');
}

async function exported(
  server: ServerProcess,
  name: string,
  { input, expected = input!, base }: Case,
): Promise<string> {
  const found = quadsIn(await (await server.fetch(`/graphs/${name}/exports/nquads`)).text());
  return isomorphic(found, quadsIn((base ? `@base <${base}> . ` : '') + read(expected))) ? 'passed' : 'another graph';
}

async function queried(server: ServerProcess, name: string, one: Case): Promise<string> {
  const [query, expected] = [read(one.query!), read(one.expected!)];
  const response = await server.fetch(`/graphs/${name}/sparql`, {
    method: 'POST',
    body: new URLSearchParams({ query }),
  });
  const text = await response.text();
  if (!response.ok) return text;
  if (response.headers.get('content-type')!.startsWith('text/turtle'))
    return isomorphic(quadsIn(text), quadsIn(expected)) ? 'passed' : 'another graph';
  const wanted = (one.expected!.endsWith('.srx') ? fromXml : one.expected!.endsWith('.srj') ? fromJson : fromTurtle)(
    expected,
  );
  const isOrdered = /ORDER BY[^}]*$/i.test(query);
  const agree = (normal: (term: Term) => Term): boolean => {
    const graphOf = (rows: Solutions): Quad[] =>
      asGraph(
        typeof rows === 'boolean' ? rows : rows.map((row) => row.map(([variable, term]) => [variable, normal(term)])),
        isOrdered,
      );
    return isomorphic(graphOf(fromJson(text)), graphOf(wanted));
  };
  return agree((term) => term) ? 'passed' : agree(byValue) ? 'the same values in another spelling' : 'other solutions';
}
