import { setTimeout } from 'node:timers/promises';
import { Random } from '../../models/dataset/random.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { UserError } from '../../src/runtime/user-error.js';
import { nameOf, prose, withCluster } from './cluster.js';

const KILLS = 200;
const KILLS_PER_RESTART = 20;
const PATIENCE_MS = 300_000;
const GRAPH = 'crashes';

interface Outcome {
  builds: { totalCount: number };
  done: { totalCount: number };
  failed: { nodes: object[] };
  corrections: { totalCount: number };
  versions: { totalCount: number };
  head: { triples: { nodes: { subject: { label: string } }[] } };
}

const OUTCOME = `{ graph(name: "${GRAPH}") { builds { totalCount } done: builds(status: SUCCEEDED) { totalCount }
  failed: builds(status: FAILED) { nodes { problems { nodes { code message } } } } corrections { totalCount } versions { totalCount }
  head { triples(first: 1000) { nodes { subject { label } } } } } }`;

/** Edits, tables and prose in turn, each with one new fact. */
function writeOf(number: number): [mutation: string, input: object] {
  const name = nameOf(number);
  if (number % 3 === 0)
    return ['addTriple', { subject: name, predicate: 'founded', object: `${name}co`, reason: 'Measured.' }];
  return [
    'startGraphBuild',
    {
      sources: [
        number % 3 === 1
          ? { name: `${name}.csv`, text: `subject,predicate,object\n${name},founded,${name}co` }
          : prose(`${name}.md`, [name]),
      ],
    },
  ];
}

/** Kills two servers and two workers at random moments, and crashes PostgreSQL, while a client writes and retries. */
export function crashes(_split: Split, limit: number): Promise<void> {
  return withCluster(300, async ({ start, processes, postgres }) => {
    for (const command of ['serve --no-jobs', 'serve --no-jobs', 'worker', 'worker'])
      await start(...command.split(' '));
    const [random, most] = [new Random(1), Math.min(KILLS, limit)];
    let [kills, restarts, retries, written] = [0, 0, 0, 0];
    async function insist<Data>(query: string, variables?: object): Promise<Data> {
      for (; ; retries++, await setTimeout(100)) {
        try {
          return await processes[random.between(0, 1)].client.request<Data>(query, variables);
        } catch (error) {
          if (!(error instanceof UserError && ['SERVER_UNREACHABLE', 'UNAVAILABLE'].includes(error.code)))
            console.log(`  ${String(error)}`);
        }
      }
    }
    await insist(`mutation { createGraph(input: {name: "${GRAPH}", ontology: NONE}) { id } }`);

    async function write(): Promise<void> {
      for (; kills < most && written < 1000; written++, await setTimeout(random.between(0, 3000))) {
        const [mutation, input] = writeOf(written);
        const type = `${mutation[0].toUpperCase()}${mutation.slice(1)}Input`;
        await insist(`mutation ($input: ${type}!) { ${mutation}(input: $input) { id } }`, {
          input: { graph: GRAPH, idempotencyKey: String(written), ...input },
        });
      }
    }
    async function kill(first: number): Promise<void> {
      while (kills < most) {
        if (++kills % KILLS_PER_RESTART === 0) {
          postgres.control('restart');
          restarts++;
        }
        await setTimeout(random.between(0, 1000));
        const at = first + random.between(0, 1);
        // A start fails while the database is away, and a supervisor would try again.
        for (const victim = processes[at]; processes[at] === victim;)
          processes[at] = await victim.restart('SIGKILL').catch(() => victim);
      }
    }
    await Promise.all([write(), kill(0), kill(2)]);

    let graph: Outcome;
    const deadline = Date.now() + PATIENCE_MS;
    do ({ graph } = await setTimeout(1000).then(() => insist<{ graph: Outcome }>(OUTCOME)));
    while (graph.done.totalCount + graph.failed.nodes.length < graph.builds.totalCount && Date.now() < deadline);
    const found = new Set(graph.head.triples.nodes.map(({ subject }) => subject.label));
    const lost = Array.from({ length: written }, (_, at) => nameOf(at)).filter((name) => !found.has(name));
    console.log(
      `  ${kills} kills, ${restarts} crashes of PostgreSQL, ${written} acknowledged writes, ${retries} retries`,
    );
    console.log(
      `  lost ${lost.length}; builds ${graph.builds.totalCount}, of which succeeded ${graph.done.totalCount}; versions ${graph.versions.totalCount - 1}; edits ${graph.corrections.totalCount} of ${Math.ceil(written / 3)}`,
    );
    console.log(
      `  failed: ${JSON.stringify(graph.failed.nodes)}; ${JSON.stringify(await insist('{ checkGraphs { faults } }'))}`,
    );
  });
}
