import { deepStrictEqual } from 'node:assert';
import { Store } from 'oxigraph';
import type { Random } from '../../models/dataset/random.js';
import { openIri } from '../../src/graph/terms.js';
import { RDFS } from '../../src/rdf/vocabulary.js';
import { JSON_RESULTS } from '../../src/sparql/query.js';
import type { ServerProcess } from '../server.js';
import { median } from '../statistics.js';
import type { Material } from './reads.js';
import { figure, medianAndP99, timeOf } from './timing.js';

const ROUNDS = 12;
/** Below this a query is mostly the request's own cost. */
const SLOW_MS = 10;

const QUERIES: Record<string, (entity: string, predicate: string) => string> = {
  'two hops': (entity) => `SELECT ?p ?q ?o { ${entity} ?p ?between . ?between ?q ?o }`,
  'a count': (_, predicate) => `SELECT (COUNT(DISTINCT ?o) AS ?n) { ?s ${predicate} ?o }`,
  'a ranking': (_, predicate) =>
    `SELECT ?o (COUNT(*) AS ?n) { ?s ${predicate} ?o } GROUP BY ?o ORDER BY DESC(?n) STR(?o) LIMIT 20`,
  'a long list': (_, predicate) => `SELECT ?s ?label { ?s ${predicate} ?o . ?o <${RDFS}label> ?label }`,
};

const rowsIn = (json: string): string[] =>
  (JSON.parse(json) as { results: { bindings: object[] } }).results.bindings.map((row) => JSON.stringify(row)).sort();

/** The endpoint beside oxigraph in this process, which holds the graph's export and gives the same JSON. */
export async function compareSparql(server: ServerProcess, { graph, facts }: Material, random: Random): Promise<void> {
  const store = new Store();
  const exported = await server.fetch(`/graphs/${graph}/exports/nquads`);
  let rest = '';
  for await (const piece of exported.body!.pipeThrough(new TextDecoderStream())) {
    const end = (rest += piece).lastIndexOf('\n') + 1;
    // Without each line's graph, as the endpoint holds them.
    const lines = rest.slice(0, end).replace(/ <[^<>]*> \.$/gm, ' .');
    store.load(lines, { format: 'application/n-triples', no_transaction: true, lenient: true });
    rest = rest.slice(end);
  }
  const post = async (body: string): Promise<string> =>
    (
      await server.fetch(`/graphs/${graph}/sparql`, {
        method: 'POST',
        headers: { 'content-type': 'application/sparql-query' },
        body,
      })
    ).text();
  console.log(`    SPARQL's first query: ${figure(await timeOf(() => post('ASK {}')))} ms`);

  for (const [name, queryOf] of Object.entries(QUERIES)) {
    const rounds: { ours: number; bare: number }[] = [];
    while (rounds.length < ROUNDS) {
      const { iri, predicate } = random.pick(facts);
      const [query, results] = [queryOf(`<${iri}>`, `<${openIri(predicate)}>`), [] as string[]];
      rounds.push({
        ours: await timeOf(async () => results.push(await post(query))),
        bare: await timeOf(() => results.push(store.query(query, { results_format: JSON_RESULTS }) as string)),
      });
      deepStrictEqual(rowsIn(results[0]), rowsIn(results[1]));
    }
    const ratios = rounds.filter(({ bare }) => bare > SLOW_MS).map(({ ours, bare }) => ours / bare);
    const slow = ratios.length > 0 ? `${figure(median(ratios))}x on the ${ratios.length}` : 'none';
    console.log(
      `    SPARQL, ${name}: ${medianAndP99(rounds.map(({ ours }) => ours))}; bare ${medianAndP99(rounds.map(({ bare }) => bare))}; ${slow} over ${SLOW_MS} ms`,
    );
  }
}
