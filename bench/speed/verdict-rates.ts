import type { Split } from '../../models/dataset/shared-data.js';
import { runPaper } from '../baselines/paper.js';
import { callsOf, type Call } from './calls.js';
import { build, graphFile } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';

interface PeerResult {
  /** For each batch size, with the faster number of threads. */
  best: { rate: number; threads: number }[];
  meanTriples: number;
  /** The share of the answers that its neighbourhoods hold. */
  reached: number;
}

const GRAPHS = [
  { name: 'metaqa', path: 'kbqa/metaqa/graph.tsv.gz', questions: 'metaqa' },
  { name: 'wikidata', path: 'kbqa/graphs/wikidata/graph.tsv.gz', questions: 'simplequestions-wikidata' },
];
const CONCURRENCIES = [1, 8];
const CALLS = 300;

/** Verdicts a second on a stored graph: the product over HTTP, and then the paper's stack inside one Python process. */
export async function verdictRates(_split: Split, limit: number): Promise<void> {
  for (const { name, path, questions } of GRAPHS) {
    const all = callsOf(path, questions, Math.min(CALLS, limit) * CONCURRENCIES.length);
    // Each concurrency has questions of its own, so that the product meets each one once.
    const runs = CONCURRENCIES.map((concurrency, run) => ({
      concurrency,
      calls: all.filter((_, at) => at % CONCURRENCIES.length === run),
      batchSizes: [...new Set([1, concurrency])],
    }));

    const ours: Rate[] = [];
    await withServer(async (server) => {
      await build(server, { name, ontology: 'NONE' }, [graphFile(path)]);
      for (const { concurrency, calls } of runs) {
        // Other wording warms the vectors of the same labels, and no cache of questions.
        const reworded = calls.map((call) => ({ ...call, question: `please say ${call.question}` }));
        await rateOf(server, name, reworded, concurrency);
        ours.push(await rateOf(server, name, calls, concurrency));
      }
    });
    const theirs = await runPaper<PeerResult[]>('speed', path, runs);

    for (const [run, { concurrency, calls, batchSizes }] of runs.entries()) {
      const [{ rate, risked }, { best, meanTriples, reached }] = [ours[run], theirs[run]];
      console.log(`  ${name}, ${calls.length} calls, ${concurrency} at a time`);
      console.log(`    product: ${rate.toFixed(0)} verdicts/s; ${(100 * risked).toFixed(0)}% of them have a risk`);
      for (const [at, peer] of best.entries()) {
        const how = `batches of ${batchSizes[at]}, threads: ${peer.threads}`;
        console.log(`    paper (${how}): ${peer.rate.toFixed(0)} verdicts/s; ratio ${(rate / peer.rate).toFixed(2)}`);
      }
      const holding = `${(100 * reached).toFixed(0)}% of the answers`;
      console.log(`    the paper's neighbourhoods hold ${meanTriples.toFixed(0)} triples on average, and ${holding}`);
    }
  }
}

interface Rate {
  rate: number;
  /** The share of verdicts with a risk, which shows that the rate is not one of refusals. */
  risked: number;
}

async function rateOf({ client }: ServerProcess, graph: string, calls: Call[], concurrency: number): Promise<Rate> {
  const query = `query ($input: VerifyAnswersInput!) {
    verifyAnswers(input: $input) { verdicts { status hallucinationRisk } } }`;
  const risks: (number | null)[] = [];
  const waiting = calls.values();
  const began = performance.now();
  const caller = async (): Promise<void> => {
    for (const { question, topics, answers } of waiting) {
      const { verifyAnswers } = await client.request<{
        verifyAnswers: { verdicts: { hallucinationRisk: number | null }[] };
      }>(query, { input: { graph, question, topics, answers } });
      risks.push(...verifyAnswers.verdicts.map(({ hallucinationRisk }) => hallucinationRisk));
    }
  };
  await Promise.all(Array.from({ length: concurrency }, caller));
  const rate = (1000 * risks.length) / (performance.now() - began);
  return { rate, risked: risks.filter((risk) => risk !== null).length / risks.length };
}
