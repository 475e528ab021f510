import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../models/dataset/random.js';
import { readTable } from '../models/dataset/shared-data.js';
import { build } from './operations.js';
import { withServer, type ServerProcess } from './server.js';
import { median } from './statistics.js';

const ROUNDS = 30;
const COMMITS = 1000;
const SMALLER = 100;

const DIFF = `addedTriples { totalCount nodes { subject { label } } } removedTriples { totalCount nodes { id } }
  addedEntities { totalCount } changedEntities { totalCount } addedCorrections { nodes { id } }`;

async function timed<Result>(times: number[], work: () => Promise<Result>): Promise<Result> {
  const started = performance.now();
  return work().finally(() => times.push(performance.now() - started));
}

/** One graph, changed through the API. */
class Subject {
  readonly times: Record<string, number[]> = { 'add a triple': [], diff: [], revert: [], 'add a file of one row': [] };
  private readonly random = new Random(7);
  private head = 1;

  constructor(
    private readonly server: ServerProcess,
    readonly name: string,
    readonly rows: string[][],
  ) {}

  async round(): Promise<void> {
    await timed(this.times['add a triple'], () => this.addTriple());
    const { diff } = await timed(this.times.diff, () =>
      this.read<{ diff: { addedCorrections: { nodes: { id: string }[] } } }>(
        `diff(from: ${this.head - 1}, to: ${this.head}) { ${DIFF} }`,
      ),
    );
    await timed(this.times.revert, () =>
      this.commit('revertCorrections', { ids: [diff.addedCorrections.nodes[0].id], reason: 'Measured.' }),
    );
    const sources = [
      { name: `${this.head}.tsv`, text: `subject\tpredicate\tobject\n${Object.values(this.fact()).join('\t')}` },
    ];
    await timed(this.times['add a file of one row'], () =>
      this.commit('startGraphBuild', { graph: this.name, sources }),
    );
  }

  addTriple(): Promise<void> {
    return this.commit('addTriple', { graph: this.name, ...this.fact(), reason: 'Measured.' });
  }

  async read<Result>(selection: string): Promise<Result> {
    return (await this.server.client.request<{ graph: Result }>(`{ graph(name: "${this.name}") { ${selection} } }`))
      .graph;
  }

  private fact(): object {
    const [subject, predicate] = this.random.pick(this.rows);
    return { subject, predicate, object: this.random.pick(this.rows)[0] };
  }

  /** Until the client hears that it has landed. */
  private async commit(mutation: string, input: object): Promise<void> {
    const { client } = this.server;
    const type = `${mutation[0].toUpperCase()}${mutation.slice(1)}Input`;
    const { started } = await client.request<{ started: { id: string } }>(
      `mutation ($input: ${type}!) { started: ${mutation}(input: $input) { id } }`,
      { input },
    );
    let status = '';
    for await (const { event } of client.subscribe<{ event: { status: string } }>(
      'subscription ($id: ID!) { event: graphBuildProgress(id: $id) { status } }',
      started,
    ))
      ({ status } = event);
    if (status !== 'SUCCEEDED') throw new Error(`${mutation} ended as ${status}.`);
    this.head++;
  }
}

const kilobytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, path) => sum + statSync(join(folder, path)).size / 1000,
    0,
  );

/** What small changes cost on a large graph, beside a small one. */
export function history(): Promise<void> {
  return withServer(async (server) => {
    const all = readTable('kbqa/graphs/wikidata/graph.tsv.gz');
    const [small, large] = [
      new Subject(
        server,
        'small',
        all.filter((_, at) => at % SMALLER === 0),
      ),
      new Subject(server, 'large', all),
    ];
    for (const { name, rows } of [small, large]) {
      const text = ['subject\tpredicate\tobject', ...rows.map((row) => row.join('\t'))].join('\n');
      await build(server, { name, ontology: 'NONE' }, [{ name: 'graph.tsv', text }]);
    }
    for (let round = 0; round < ROUNDS; round++) for (const subject of [small, large]) await subject.round();
    for (const work of Object.keys(small.times)) {
      const [little, big] = [small, large].map(({ times }) => median(times[work]));
      console.log(
        `  ${work}: ${little.toFixed(1)} ms and ${big.toFixed(1)} ms, ${(big / little).toFixed(2)}x; slowest ${Math.max(...large.times[work]).toFixed(0)} ms`,
      );
    }

    const tables = join(server.folder, 'database', 'base');
    const before = kilobytesIn(tables);
    for (let commits = 0; commits <= COMMITS; commits += COMMITS / 4) {
      const [adding, pages, reads]: number[][] = [[], [], []];
      while (commits > 0 && adding.length < COMMITS / 4) await timed(adding, () => large.addTriple());
      while (pages.length < ROUNDS)
        await timed(pages, () => large.read('corrections(first: 25) { nodes { id status summary } }'));
      await timed(reads, () => large.read('head { triples(first: 1) { totalCount } }'));
      const grown = (kilobytesIn(tables) - before).toFixed(0);
      console.log(
        `  after ${commits} commits: +${grown} kB, a commit ${median(adding)?.toFixed(1) ?? '-'} ms, 25 corrections ${median(pages).toFixed(1)} ms, first read ${reads[0].toFixed(0)} ms`,
      );
    }
  });
}
