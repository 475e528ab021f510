import { readRecordings, readWikidata } from '../../models/dataset/recorded.js';
import { readRecords, readText } from '../../models/dataset/shared-data.js';
import { Snapshot } from '../../src/graph/snapshot.js';
import { SparqlEngine } from '../../src/sparql/engine.js';
import { patternScore, scoreOf, type PatternScore } from '../../src/sparql/patterns.js';
import { built, imported, withTools } from '../construction/workshop.js';
import { build, seconds } from '../operations.js';
import { withServer } from '../server.js';

const SCORE =
  'query ($patterns: [[[String!]!]!]) { graph(name: "reference") { head { patternScore(patterns: $patterns) { counts } } } }';

const summary = (counts: number[]): Omit<PatternScore, 'counts'> => {
  const { counts: _, ...scores } = scoreOf(counts);
  return scores;
};

/** OAK+MEND's patterns: on the reference graph through the API, and on recorded extractions before and after mending. */
export async function patterns(): Promise<void> {
  const [log, synthetic] = ['query-log', 'synthetic'].map((set) =>
    readRecords<{ id: string; triples: string[][] }>(`build/patterns/${set}.jsonl.gz`),
  );
  const all = [...log, ...synthetic];
  const given = all.map(({ triples }) => triples);

  await withServer(async (server) => {
    await build(server, { name: 'reference', ontology: 'NONE' }, [
      { name: 'a.nt', text: readText('build/patterns/reference-graph.nt.gz') },
    ]);
    const start = performance.now();
    const { counts } = (
      await server.client.request<{ graph: { head: { patternScore: PatternScore } } }>(SCORE, { patterns: given })
    ).graph.head.patternScore;
    const { nonZeroCounts: reference } = JSON.parse(readText('build/patterns/reference-counts.json')) as {
      nonZeroCounts: Record<string, number>;
    };
    const wrong = all.filter(({ id }, at) => counts[at] !== (reference[id] ?? 0));
    console.log(
      `  reference graph: ${wrong.length} of ${all.length} counts differ, in ${seconds(performance.now() - start)}`,
      summary(counts),
    );
  });

  const [ontology, engine] = [readWikidata(), new SparqlEngine(600)];
  await withTools(async (tools) => {
    for (const [set, model] of [
      ['musique-gptoss-typed', 'gpt-oss-120b'],
      ['docred-gpt4', 'gpt-4'],
    ]) {
      const facts = readRecordings(set).flatMap(({ id, text, extractions }) =>
        imported(extractions[model]?.triples ?? [], text, id),
      );
      const table: Record<string, object> = {};
      for (const [number, stage] of ['before', 'after'].entries()) {
        const { entities, triples, consistency } = await built(facts, ontology, {
          ...tools,
          skipsMending: stage === 'before',
        });
        const snapshot = await new Snapshot(ontology.labelOf).load([entities], [triples.map(({ triple }) => triple)]);
        const { counts } = await patternScore(
          engine,
          { snapshot, ontology, version: { graphId: set, number, contentHash: stage } },
          given,
        );
        const parts = { 'query log': counts.slice(0, log.length), synthetic: counts.slice(log.length), both: counts };
        for (const [part, some] of Object.entries(parts))
          table[`${stage}, ${part}`] = { valid: consistency.validTriples, ...summary(some) };
      }
      console.log(`  ${set}, ${facts.length} facts`);
      console.table(table);
    }
  });
  engine.stop();
}
