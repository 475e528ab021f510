import { readFolder, readText } from '../../models/dataset/shared-data.js';
import { seconds } from '../operations.js';
import { withServer } from '../server.js';

const CREATE = `mutation ($input: CreateGraphInput!) { createGraph(input: $input) { head { ontology {
  types { totalCount } predicates { totalCount } unenforcedAxioms { totalCount } } } } }`;

type Counts = Record<string, { totalCount: number }>;

export const ontologyFiles = (folder: string): { name: string; text: string }[] =>
  readFolder(`build/ontologies/${folder}`)
    .filter((name) => name !== 'LICENSE')
    .map((name) => ({ name, text: readText(`build/ontologies/${folder}/${name}`) }));

/** Each published file alone, through `createGraph`. */
export const ontologies = (): Promise<void> =>
  withServer(async ({ client }) => {
    const table: Record<string, object> = {};
    for (const file of readFolder('build/ontologies').flatMap(ontologyFiles)) {
      const start = performance.now();
      const { createGraph } = await client.request<{ createGraph: { head: { ontology: Counts } } }>(CREATE, {
        input: { name: file.name, ontologyFiles: [file] },
      });
      const counts = Object.entries(createGraph.head.ontology).map(([name, { totalCount }]) => [name, totalCount]);
      table[file.name] = { ...Object.fromEntries(counts), time: seconds(performance.now() - start) };
    }
    console.table(table);
  });
