import { issueTicket, TICKET_MINUTES } from './api/access/sessions.js';
import { showDownloads } from './cli/progress.js';
import { SAMPLE, SAMPLE_ACTOR } from './jobs/sample.js';
import { adminKeyPath } from './runtime/admin-key.js';
import type { Settings } from './runtime/settings.js';
import { startServer, type Duties, type Server } from './server.js';

const QUESTION = 'Who founded Orvane Robotics?';
const WRONG_ANSWER = 'Daniel Okafor';
const UNANSWERABLE = 'Who is the auditor of Orvane Robotics?';

/** Runs the server until a signal stops it, and tells a new user what to try. */
export async function serve(settings: Settings, duties: Duties): Promise<void> {
  const server = await startServer(settings, duties, showDownloads());
  // Under npm, Ctrl-C arrives twice: from the terminal, and passed on by npm.
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => void (stopping ??= server.stop().then(() => process.exit())));

  if (settings.databaseUrl)
    return console.log(duties.api ? `Vouchgraph is serving ${server.url}` : 'Vouchgraph is working');
  if (server.isNew) console.log(await sampleTour(server));
  const key = settings.adminKey ? '$VOUCHGRAPH_ADMIN_KEY' : `$(cat ${shellWord(adminKeyPath(settings))})`;
  const query = `{ askGraph(input: {graph: "${SAMPLE}", question: "${QUESTION}"}) { text accepted { status hallucinationRisk paths { steps { triple { evidence { nodes { text } } } } } } } }`;
  console.log(`Vouchgraph is serving ${server.url}`);
  console.log(invitation(server.url!, settings));
  console.log(
    `The admin key is in ${settings.adminKey ? 'VOUCHGRAPH_ADMIN_KEY' : adminKeyPath(settings)}. Paste this for a verified answer and its source:\n`,
  );
  console.log(
    `curl -s ${server.url} -H "Authorization: Bearer ${key}" -H 'Content-Type: application/json' -d ${shellWord(JSON.stringify({ query }))}\n`,
  );
}

/** Output may become a log, so a link that signs in goes only to a terminal, or leads only from this machine. */
function invitation(url: string, { host }: Settings): string {
  const page = new URL('/', url).href;
  return process.stdout.isTTY || /^(127\.[\d.]+|::1|localhost)$/.test(host)
    ? `Open the console. This link signs you in once, within ${TICKET_MINUTES} minutes:\n\n  ${page}#ticket=${issueTicket()}\n`
    : `The console is at ${page}`;
}

const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** What the sample graph really does, asked as any other graph would be. */
async function sampleTour({ store, answerer }: Server): Promise<string> {
  const graph = await store.graphs.require(SAMPLE);
  const state = await store.states.at(graph, graph.published);
  const [repair] = await store.corrections.list(graph, { action: 'SWAP' }).find(undefined, 1);
  const {
    verdicts: [verdict],
  } = await answerer.verify(state, { question: QUESTION }, [WRONG_ANSWER]);
  const refusal = await answerer.ask(
    { graph: SAMPLE, question: UNANSWERABLE, maxRounds: 3, proposer: 'NETWORK' },
    SAMPLE_ACTOR,
  );
  return [
    `\nBuilt the graph "${SAMPLE}" from examples/sample, with ${state.snapshot.tripleCount} triples.`,
    `  A repair:   ${repair.summary}`,
    `  A verdict:  "${QUESTION}" ${WRONG_ANSWER} is ${verdict.status}, at a risk of ${verdict.risk?.toFixed(2)}.`,
    `  A refusal:  "${UNANSWERABLE}" ${refusal.outcome}. ${refusal.reason ?? ''}\n`,
  ].join('\n');
}
