import { Random } from '../../models/dataset/random.js';
import { asTriples, type Split } from '../../models/dataset/shared-data.js';
import { Client } from '../../src/client/client.js';
import { runPaper } from '../baselines/paper.js';
import { build, graphFile } from '../operations.js';
import { ServerProcess } from '../server.js';
import { broughtCalls, callsOf, type Call } from './calls.js';
import { WIKIDATA } from './graphs.js';
import { figure, medianAndP99, timeOf, type SpeedOptions } from './timing.js';

interface Rate {
  /** Verdicts a second. */
  rate: number;
  times: number[];
  megabytes: number;
}

interface PeerRate extends Rate {
  threads: number;
  meanTriples: number;
}

const GRAPHS = [
  { name: 'metaqa', path: 'kbqa/metaqa/graph.tsv.gz', questions: 'metaqa' },
  { name: 'wikidata', path: WIKIDATA, questions: 'simplequestions-wikidata' },
];
const AT_ONCE = [1, 8];
const [STORED_CALLS, BROUGHT_CALLS] = [300, 96];

interface Run {
  calls: Call[];
  atOnce: number;
}

/** Each run has questions of its own, so that the product meets each one once. */
const runsOf = (calls: Call[]): Run[] =>
  AT_ONCE.map((atOnce, run) => ({ atOnce, calls: calls.filter((_, at) => at % AT_ONCE.length === run) }));

/** Verdicts a second: the product over HTTP, and then the paper's stack inside one Python process. */
export async function verdictRates(_split: Split, limit: number, { seed }: SpeedOptions): Promise<void> {
  const random = new Random(seed);
  for (const { name, path, questions } of GRAPHS) {
    const runs = runsOf(callsOf(path, questions, Math.min(STORED_CALLS, limit) * AT_ONCE.length, random));
    await compare(name, path, runs, async (server) => {
      // Other wording warms the vectors of the same labels, and no cache of questions.
      for (const { calls } of runs)
        for (const call of calls)
          await verify(server.client, { ...call, question: `please say ${call.question}` }, name);
      return (call) => verify(server.client, call, name);
    });
  }
  const runs = runsOf(broughtCalls(Math.min(BROUGHT_CALLS, limit) * AT_ONCE.length, random));
  await compare('triples brought', '', runs, async (server) => {
    // Label vectors are cached for each key, so each call has a key of its own. The first warms all else.
    const clients = new Map<Call, Client>();
    for (const call of runs.flatMap(({ calls }) => calls)) clients.set(call, await newClient(server, clients.size));
    for (const call of broughtCalls(BROUGHT_CALLS, random)) await verify(server.client, call);
    return (call) => verify(clients.get(call)!, call);
  });
}

type Judge = (call: Call) => Promise<(number | null)[]>;

async function compare(
  name: string,
  path: string,
  runs: Run[],
  prepare: (server: ServerProcess) => Promise<Judge>,
): Promise<void> {
  const ours: (Rate & { risked: number })[] = [];
  let server = await ServerProcess.start();
  try {
    if (path) await build(server, { name, ontology: 'NONE' }, [graphFile(path)]);
    // So that its peak of memory is not the build's.
    server = await server.restart();
    const judge = await prepare(server);
    for (const { calls, atOnce } of runs) {
      const [waiting, risks, times]: [Iterable<Call>, (number | null)[], number[]] = [calls.values(), [], []];
      const caller = async (): Promise<void> => {
        for (const call of waiting) times.push(await timeOf(async () => risks.push(...(await judge(call)))));
      };
      const time = await timeOf(() => Promise.all(Array.from({ length: atOnce }, caller)));
      // The share with a risk shows that the rate is not one of refusals.
      const risked = risks.filter((risk) => risk !== null).length / risks.length;
      ours.push({ rate: (1000 * risks.length) / time, times, megabytes: server.megabytes('VmHWM'), risked });
    }
  } finally {
    await server.remove();
  }
  const theirs = await runPaper<PeerRate[]>('speed', path, runs);
  const shown = ({ rate, times, megabytes }: Rate): string =>
    `${figure(rate)} a second, ${medianAndP99(times)}, ${megabytes} MB`;
  for (const [run, { atOnce, calls }] of runs.entries()) {
    const [our, their] = [ours[run], theirs[run]];
    console.log(
      `  ${name}, ${calls.length} calls, ${atOnce} at a time: ${shown(our)}, ${figure(100 * our.risked)}% with a risk; ` +
        `the paper's ${shown(their)}, ${their.threads} threads, ${figure(their.meanTriples)} triples; ${figure(our.rate / their.rate)}x`,
    );
  }
}

async function verify(client: Client, { question, topics, answers, triples }: Call, graph?: string): ReturnType<Judge> {
  const { verifyAnswers } = await client.request<{ verifyAnswers: { verdicts: { risk: number | null }[] } }>(
    'query ($input: VerifyAnswersInput!) { verifyAnswers(input: $input) { verdicts { status risk: hallucinationRisk } } }',
    { input: { graph, question, topics, answers, triples: triples && asTriples(triples) } },
  );
  return verifyAnswers.verdicts.map(({ risk }) => risk);
}

async function newClient({ client, url }: ServerProcess, number: number): Promise<Client> {
  const { createApiKey } = await client.request<{ createApiKey: { secret: string } }>(
    `mutation { createApiKey(input: { name: "k${number}", grants: [{ graph: "sample", role: READER }] }) { secret } }`,
  );
  return new Client({ url, key: createApiKey.secret });
}
