import { build, graphFile } from './operations.js';
import type { ServerProcess } from './server.js';

const [PEOPLE, FIRMS] = [400, 250];

const ONTOLOGY = 'types: { person: , firm: }\npredicates:\n  works for: { domain: person, range: firm }';

/** Builds "wikidata", and "reversed", in which each of 100,000 rows runs backwards and so gets a correction. */
export async function buildLargeGraphs(server: ServerProcess): Promise<void> {
  const has = async (name: string): Promise<boolean> =>
    (await server.client.request<{ graph: object | null }>(`{ graph(name: "${name}") { id } }`)).graph !== null;
  if (!(await has('wikidata')))
    await build(server, { name: 'wikidata', ontology: 'NONE' }, [graphFile('kbqa/graphs/wikidata/graph.tsv.gz')]);
  if (await has('reversed')) return;
  const rows = Array.from(
    { length: PEOPLE * FIRMS },
    (_, at) => `Firm ${at % FIRMS},firm,works for,Person ${Math.floor(at / FIRMS)},person`,
  );
  await build(server, { name: 'reversed', ontologyFiles: [{ name: 'staff.yaml', text: ONTOLOGY }] }, [
    { name: 'staff.csv', text: ['subject,subjectType,predicate,object,objectType', ...rows].join('\n') },
  ]);
}
