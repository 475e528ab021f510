import { setTimeout } from 'node:timers/promises';
import { asTriples, readTable, readText } from '../models/dataset/shared-data.js';
import { quantile } from '../src/evaluate/score.js';
import type { LabelledTriple } from '../src/graph/labelled-graph.js';
import type { ServerProcess } from './server.js';
import { formatInterval, interval, mean } from './statistics.js';

export interface File {
  name: string;
  text: string;
}

type Source = File | { name: string; uploadId: string };

export const wikidataOntology = (): object => ({
  ontologyFiles: [{ name: 'wikidata.json', text: readText('build/wikidata-ontology/ontology.json') }],
});

/** The data sets' graphs have no header. */
export const graphFile = (path: string): File => ({
  name: 'graph.tsv',
  text: `subject\tpredicate\tobject\n${readText(path)}`,
});

export const percent = (part: number, whole: number): string =>
  `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

const REPORT = `query ($id: ID!) { graphBuild(id: $id) {
  status heldOutFacts usage { llmCalls promptTokens completionTokens }
  version { consistency { triples validTriples qualifiers validQualifiers } } } }`;

export async function build(
  server: ServerProcess,
  graph: { name: string; ontology?: string; ontologyFiles?: File[] },
  sources: Source[],
): ReturnType<typeof extend> {
  await server.client.request('mutation ($graph: CreateGraphInput!) { createGraph(input: $graph) { id } }', { graph });
  return extend(server, graph.name, sources);
}

/** Adds sources to a graph, and times each stage. */
export async function extend(
  { client }: ServerProcess,
  graph: string,
  sources: Source[],
): Promise<{ id: string; stages: Map<string, number> }> {
  let [stage, since] = ['UPLOAD', performance.now()];
  const { started } = await client.request<{ started: { id: string } }>(
    'mutation ($input: StartGraphBuildInput!) { started: startGraphBuild(input: $input) { id } }',
    { input: { graph, sources } },
  );
  const stages = new Map<string, number>();
  const events = 'subscription ($id: ID!) { event: graphBuildProgress(id: $id) { stage } }';
  for await (const { event } of client.subscribe<{ event: { stage: string } }>(events, started)) {
    stages.set(stage, (stages.get(stage) ?? 0) + performance.now() - since);
    [stage, since] = [event.stage, performance.now()];
  }
  return { id: started.id, stages };
}

/** Builds a graph and loads it for reading. Prints the time of each stage, and how long `/health` took meanwhile. */
export async function timedBuild(
  server: ServerProcess,
  graph: { name: string; ontology?: string; ontologyFiles?: File[] },
  sources: Source[],
): Promise<void> {
  const waits: number[] = [];
  let building = true;
  const probing = (async (): Promise<void> => {
    for (; building; await setTimeout(20)) {
      const sent = performance.now();
      await (await fetch(new URL('/health', server.url))).text();
      waits.push(performance.now() - sent);
    }
  })();
  const { id, stages } = await build(server, graph, sources);
  const built = performance.now();
  await server.client.request(
    'query ($name: String!) { graph(name: $name) { head { triples(first: 1) { totalCount } } } }',
    graph,
  );
  stages.set('FIRST READ', performance.now() - built);
  building = false;
  await probing;

  const total = [...stages.values()].reduce((a, b) => a + b);
  console.log(
    `  stages: ${[...stages].map(([stage, time]) => `${stage.toLowerCase()} ${seconds(time)}`).join(', ')}; in all ${seconds(total)}`,
  );
  console.log(
    `  /health: p99 ${quantile(waits, 0.99).toFixed(0)} ms, slowest ${quantile(waits, 1).toFixed(0)} ms, of ${waits.length}`,
  );
  console.log(
    `  build: ${JSON.stringify((await server.client.request<{ graphBuild: object }>(REPORT, { id })).graphBuild)}`,
  );
}

export interface Judged {
  answer: string;
  status: string;
  hallucinationRisk: number | null;
  reason: string | null;
}

export interface Answer {
  outcome: string;
  text: string | null;
  reason: string | null;
  topics: { label: string }[];
  accepted: (Judged & { paths: { steps: { triple: { evidence: { nodes: { text: string }[] } } }[] }[] })[];
  rounds: { verdicts: Judged[] }[];
}

const JUDGED = 'answer status hallucinationRisk reason';

export async function ask({ client }: ServerProcess, input: object, withQuotes = false): Promise<Answer> {
  const quotes = withQuotes ? 'paths { steps { triple { evidence { nodes { text } } } } }' : '';
  const query = `query ($input: AskGraphInput!) { askGraph(input: $input) {
    outcome text reason topics { label } accepted { ${JUDGED} ${quotes} } rounds { verdicts { ${JUDGED} } } } }`;
  return (await client.request<{ askGraph: Answer }>(query, { input })).askGraph;
}

type Verified = Judged & { paths: object[] };

export async function verify({ client }: ServerProcess, input: object): Promise<Verified[]> {
  const query = `query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { verdicts { ${JUDGED} paths { __typename } } } }`;
  return (await client.request<{ verifyAnswers: { verdicts: Verified[] } }>(query, { input })).verifyAnswers.verdicts;
}

/** Stores a graph as it is, with no ontology. */
export async function importTriples(server: ServerProcess, name: string, triples: LabelledTriple[]): Promise<void> {
  const text = triples.map((triple) => JSON.stringify(triple)).join('\n');
  await build(server, { name, ontology: 'NONE' }, [{ name: 'facts.jsonl', text }]);
}

export const importSet = (server: ServerProcess, set: string): Promise<void> =>
  importTriples(server, set, asTriples(readTable(`kbqa/${set}/graph.tsv.gz`)));

/** At most `limit` rows, evenly spread. */
export const spread = <Row>(rows: Row[], limit: number): Row[] =>
  rows.filter((_, at) => at % Math.ceil(rows.length / Math.min(limit, rows.length)) === 0);

/** The share of items that pass, in percent, with its interval. Each item is a question. */
export const share = <Item>(items: Item[], passes: (item: Item) => boolean): string =>
  `${formatInterval(
    interval(
      items.map((item) => [100 * Number(passes(item))]),
      mean,
    ),
    1,
  )} of ${items.length}`;
