import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { Random } from '../../models/dataset/random.js';
import { readTable } from '../../models/dataset/shared-data.js';
import { build, graphFile, seconds } from '../operations.js';
import { withCluster } from './cluster.js';

const PATH = 'kbqa/graphs/wikidata/graph.tsv.gz';
const CONNECTIONS = 16;
const MEASURED_MS = 10_000;

const READ = `query ($label: String!) { graph(name: "large") { published { entity(label: $label) {
  iri triples(first: 10) { nodes { predicate { label } object { ... on GraphEntity { label } } } } } } } }`;

/** What a triple and a request cost on PostgreSQL, for sizing a deployment. */
export function capacity(): Promise<void> {
  return withCluster(0, async ({ start }) => {
    const [first, worker, rows] = [await start('serve', '--no-jobs'), await start('worker'), readTable(PATH)];
    const { stages } = await build(first, { name: 'large', ontology: 'NONE' }, [graphFile(PATH)]);
    const database = new pg.Client(first.settings.VOUCHGRAPH_DATABASE_URL);
    await database.connect();
    const { rows: sizes } = await database
      .query<{ size: string }>('SELECT pg_database_size(current_database()) / 1000000 AS size')
      .finally(() => database.end());
    console.log(
      `  ${rows.length} triples: built in ${seconds([...stages.values()].reduce((a, b) => a + b))}, worker's peak ${worker.megabytes('VmHWM')} MB, database ${sizes[0].size} MB`,
    );

    const [server, random] = [await start('serve', '--no-jobs'), new Random(1)];
    const options = {
      method: 'POST',
      agent: new Agent({ keepAlive: true }),
      headers: { authorization: `Bearer ${server.key}`, 'content-type': 'application/json' },
    };
    // fetch would take more of the two cores than the server does.
    async function read(): Promise<void> {
      const body = JSON.stringify({ query: READ, variables: { label: random.pick(rows)[0] } });
      const reply = await new Promise<string>((resolve, reject) =>
        request(server.url, options, (response) => resolve(text(response)))
          .on('error', reject)
          .end(body),
      );
      if (reply.startsWith('{"errors"')) throw new Error(reply);
    }
    const [idle, loading] = [server.megabytes('VmRSS'), performance.now()];
    await read();
    console.log(
      `  first read ${seconds(performance.now() - loading)}; replica ${idle} MB before it, ${server.megabytes('VmRSS')} MB after`,
    );
    for (const round of ['warming up', 'measured']) {
      let count = 0;
      const end = performance.now() + MEASURED_MS;
      await Promise.all(
        Array.from({ length: CONNECTIONS }, async () => {
          for (; performance.now() < end; count++) await read();
        }),
      );
      console.log(`  ${round}: ${((count * 1000) / MEASURED_MS).toFixed(0)} reads a second`);
    }
    options.agent.destroy();
  });
}
