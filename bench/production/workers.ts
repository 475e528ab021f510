import { build, seconds } from '../operations.js';
import { nameOf, prose, withCluster } from './cluster.js';

const PASSAGES = 320;
const LATENCY_MS = 2000;

/** One build on four workers, and then on one. */
export function workers(): Promise<void> {
  return withCluster(LATENCY_MS, async ({ start }) => {
    const server = await start('serve', '--no-jobs');
    const all = await Promise.all([1, 2, 3, 4].map(() => start('worker')));
    async function timed(name: string, passages: number): Promise<number> {
      const { stages } = await build(server, { name }, [
        prose(
          'a.md',
          Array.from({ length: passages }, (_, at) => nameOf(at)),
        ),
      ]);
      const query = `{ graph(name: "${name}") { head { consistency { triples } } } }`;
      const { triples } = (
        await server.client.request<{ graph: { head: { consistency: { triples: number } } } }>(query)
      ).graph.head.consistency;
      console.log(
        `  ${name}: ${triples} triples from ${passages} passages; ${[...stages].map(([stage, time]) => `${stage.toLowerCase()} ${seconds(time)}`).join(', ')}`,
      );
      return [...stages.values()].reduce((a, b) => a + b);
    }
    await timed('warm-up', 32);
    const four = await timed('four', PASSAGES);
    await Promise.all(all.slice(1).map((worker) => worker.stop()));
    const one = await timed('one', PASSAGES);
    console.log(`  one worker ${seconds(one)}, four ${seconds(four)}: ${(one / four).toFixed(2)}x`);
  });
}
