import { idOf, readWikidata } from '../../models/dataset/recorded.js';
import type { AnnotatedDocument } from '../../models/dataset/redocred.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { nameKey } from '../../src/graph/words.js';
import { uniqueBy } from '../../src/runtime/collections.js';
import { build, wikidataOntology } from '../operations.js';
import { ServerProcess } from '../server.js';
import { metered, withLlamaServer, type Spent } from './meter.js';
import { paperGraph } from './paper/procedure.js';
import { extract } from './paper/prompts.js';
import { fixedPassages } from './passages.js';
import { runPeer } from './peers.js';
import { withTools } from './workshop.js';

/** A triple with every name of its two ends. */
interface Found {
  subjects: string[];
  predicate: string;
  objects: string[];
  qualifiers: number;
}

/** The whole build of 15 passages by four systems, on one llama.cpp server. */
export async function cost(split: Split, limit: number): Promise<void> {
  const documents = fixedPassages(split, limit);
  const texts = documents.map(({ text }) => text);
  const table: Record<string, object> = {};
  table.product = figures(await metered((url, model) => byProduct(texts, url, model)), documents);

  await withTools(async ({ embed }) => {
    const spent = await withLlamaServer(async (ask) => {
      const passages = [];
      for (const text of texts) passages.push({ text, statements: await extract(text, ask) });
      const triples = await paperGraph(passages, readWikidata(), embed, ask);
      return texts.map((text) =>
        triples
          .filter((one) => one.text === text)
          .map(({ subject, predicate, object, qualifiers }): Found => {
            return { subjects: [subject.label], predicate, objects: [object.label], qualifiers: qualifiers.length };
          }),
      );
    });
    table["the paper's procedure"] = figures(spent, documents);
  });

  for (const peer of ['kg_gen', 'lightrag'] as const) {
    const { result, ...spent } = await metered((url) => runPeer(peer, texts, url));
    const found = result.map((triples) =>
      triples.map(({ subject, predicate, object }) => ({
        subjects: [subject],
        predicate,
        objects: [object],
        qualifiers: 0,
      })),
    );
    table[peer] = figures({ ...spent, result: found }, documents);
  }
  for (const [system, row] of Object.entries(table)) console.log(`  ${system}:`, row);
}

const ENDS = 'subject { label aliases } object { ... on GraphEntity { label aliases } ... on GraphLiteral { label } }';
type End = { label: string; aliases?: string[] };
type Node = { subject: End; object: End; predicate: { iri: string }; qualifiers: object[] };

async function byProduct(texts: string[], url: string, model: string): Promise<Found[][]> {
  const server = await ServerProcess.start({
    VOUCHGRAPH_LLM: `openai:${model}`,
    VOUCHGRAPH_LLM_URL: url,
    VOUCHGRAPH_LLM_CONCURRENCY: '1',
  });
  try {
    const sources = texts.map((text, at) => ({ name: `${at}.txt`, text }));
    const USAGE = 'usage { llmCalls promptTokens completionTokens }';
    const estimate = (): Promise<object> =>
      server.client.request(
        `query ($input: StartGraphBuildInput!) { estimateGraphBuild(input: $input) { seconds ${USAGE} } }`,
        { input: { graph: 'sample', sources } },
      );
    console.log(`  estimated before any call: ${JSON.stringify(await estimate())}`);
    await build(server, { name: 'cost', ...wikidataOntology() }, sources);

    const found: Found[][] = [];
    const query = `query ($source: String) { graph(name: "cost") { head { triples(first: 1000, filter: {source: $source}) {
      nodes { ${ENDS} predicate { iri } qualifiers { __typename } } } } } }`;
    for (const { name: source } of sources) {
      const { graph } = await server.client.request<{ graph: { head: { triples: { nodes: Node[] } } } }>(query, {
        source,
      });
      const namesOf = ({ label, aliases = [] }: End): string[] => [label, ...aliases];
      found.push(
        graph.head.triples.nodes.map(({ subject, predicate, object, qualifiers }) => {
          return {
            subjects: namesOf(subject),
            predicate: predicate.iri,
            objects: namesOf(object),
            qualifiers: qualifiers.length,
          };
        }),
      );
    }
    return found;
  } finally {
    await server.remove();
  }
}

/** The peers have no ontology, so a gold fact counts as found when its two entities are linked, either way round. */
function figures({ result, ...spent }: Spent & { result: Found[][] }, documents: AnnotatedDocument[]): object {
  let [pairs, exact, facts] = [0, 0, 0];
  documents.forEach(({ entities, gold }, at) => {
    const is = (names: string[], entity: number): boolean =>
      entities[entity].names.some((name) => names.some((one) => nameKey(one) === nameKey(name)));
    const linking = (from: number, to: number): Found[] =>
      result[at].filter(({ subjects, objects }) => is(subjects, from) && is(objects, to));
    pairs += uniqueBy(gold, ([from, , to]) => String([from, to].sort())).filter(
      ([from, , to]) => linking(from, to).length + linking(to, from).length > 0,
    ).length;
    exact += gold.filter(([from, id, to]) => linking(from, to).some(({ predicate }) => idOf(predicate) === id)).length;
    facts += result[at].reduce((sum, { qualifiers }) => sum + 1 + qualifiers, 0);
  });
  const weighted = spent.completionTokens + spent.promptTokens / 4;
  const read = weighted - spent.cachedTokens / 4;
  const each = (count: number): string =>
    `${(weighted / count).toFixed(0)} (${(read / count).toFixed(0)} without cached prompt tokens)`;
  return {
    ...spent,
    seconds: Math.round(spent.seconds),
    weighted,
    facts,
    'gold pairs': pairs,
    'with the gold property': exact,
    'a gold pair': each(pairs),
    'a fact': each(facts),
  };
}
