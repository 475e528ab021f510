import { readRecords } from '../models/dataset/shared-data.js';
import { groupBy } from '../src/runtime/collections.js';
import { percent, timedBuild, wikidataOntology } from './operations.js';
import { withServer, type ServerProcess } from './server.js';

interface Row {
  id: string;
  text: string;
  extractions: Record<string, { triples: object[] }>;
}

interface Corrections {
  nodes: { action: string; actor: string }[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

/** Another extractor's output, aligned and mended under the Wikidata ontology with no chat model. */
export function recorded(): Promise<void> {
  const sources = readRecords<Row>('build/recorded/musique-gptoss-typed.jsonl').map(({ id, text, extractions }) => ({
    name: `${id}.json`,
    text: JSON.stringify(extractions['gpt-oss-120b'].triples.map((triple) => ({ ...triple, text }))),
  }));
  return withServer(async (server) => {
    await timedBuild(server, { name: 'recorded', ...wikidataOntology() }, sources);
    const { graph } = await server.client.request<{
      graph: { head: { triples: { nodes: { violations: { rule: string }[] }[] } } };
    }>('{ graph(name: "recorded") { head { triples(first: 1000) { nodes { violations { rule } } } } } }');
    const triples = graph.head.triples.nodes;
    const mapped = triples.filter(({ violations }) => violations[0]?.rule !== 'UNKNOWN_PREDICATE');
    console.log(
      `  mapped: ${percent(mapped.length, triples.length)}; valid among those: ${percent(mapped.filter(({ violations }) => violations.length === 0).length, mapped.length)}`,
    );
    for (const [action, all] of groupBy(await corrections(server), ({ action }) => action)) {
      console.log(`  ${action}: ${all.length} by paging, ${(await corrections(server, { action })).length} by filter`);
    }
    console.log(`  peak memory: ${server.megabytes('VmHWM')} MB`);
  });
}

async function corrections({ client }: ServerProcess, filter: object = {}): Promise<Corrections['nodes']> {
  const query = `query ($filter: GraphCorrectionFilter, $after: String) { graph(name: "recorded") {
    corrections(filter: $filter, first: 10, after: $after) { nodes { action actor } pageInfo { hasNextPage endCursor } } } }`;
  const all: Corrections['nodes'] = [];
  for (let after: string | undefined, more = true; more;) {
    const { nodes, pageInfo } = (
      await client.request<{ graph: { corrections: Corrections } }>(query, { filter, after })
    ).graph.corrections;
    all.push(...nodes);
    ({ hasNextPage: more, endCursor: after } = pageInfo);
  }
  return all;
}
