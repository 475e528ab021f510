import { setTimeout } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import type { Split } from '../../models/dataset/shared-data.js';
import { quantile } from '../../src/evaluate/score.js';
import { build, extend } from '../operations.js';
import { median } from '../statistics.js';
import { nameOf, withCluster } from './cluster.js';

const SUBSCRIBERS = 1000;
const READERS = 100;
const MINUTES = 10;

const FOLLOW = 'subscription { event: graphCorrections(graph: "soak") { cursor correction { summary } } }';
const READ =
  '{ graph(name: "soak") { published { entity(label: "Hub") { triples(direction: INCOMING, first: 10) { nodes { subject { label } } } } } } }';

/** Its one row runs backwards, so each build makes one correction. */
const rowOf = (number: number): { name: string; text: string } => ({
  name: `${number}.csv`,
  text: `subject,subjectType,predicate,object,objectType\nHub,company,employer,${nameOf(number)},person`,
});

/** Subscribers and readers on one replica, while a worker builds. One more subscriber never reads its socket. */
export function soak(_split: Split, limit: number): Promise<void> {
  return withCluster(0, async ({ start }) => {
    const [server, worker] = await Promise.all([start('serve', '--no-jobs'), start('worker')]);
    await build(server, { name: 'soak' }, [rowOf(0)]);
    let [errors, builds, isRunning] = [0, 1, true];
    const fail = (error: unknown): void => void (errors++ < 5 && console.log('  error:', error));
    const subscribers = Array.from({ length: SUBSCRIBERS + 1 }, (_, at) => {
      const client = createClient({
        url: server.url.replace('http', 'ws'),
        webSocketImpl: WebSocket,
        connectionParams: { authorization: `Bearer ${server.key}` },
        retryAttempts: 0,
      });
      const cursors: string[] = [];
      if (at === SUBSCRIBERS)
        client.on('connected', (socket) => void setTimeout(1000).then(() => (socket as WebSocket).pause()));
      client.subscribe<{ event: { cursor: string } }>(
        { query: FOLLOW },
        {
          next: ({ data, errors: faults }) => (faults ? fail(faults) : cursors.push(data!.event.cursor)),
          error: (error) => isRunning && at < SUBSCRIBERS && fail(error),
          complete: () => {},
        },
      );
      return { client, cursors };
    });

    const times: number[] = [];
    async function read(): Promise<void> {
      while (await setTimeout(Math.random() * 2000).then(() => isRunning)) {
        const sent = performance.now();
        await server.client.request(READ).catch(fail);
        times.push(performance.now() - sent);
      }
    }
    async function write(): Promise<void> {
      while (await setTimeout(2000).then(() => isRunning)) await extend(server, 'soak', [rowOf(builds++)]).catch(fail);
    }
    const working = Promise.all([write(), ...Array.from({ length: READERS }, read)]);
    for (let minute = 1; minute <= Math.min(MINUTES, limit); minute++)
      console.log(
        await setTimeout(60_000).then(
          () => `  minute ${minute}: replica ${server.megabytes('VmRSS')} MB, worker ${worker.megabytes('VmRSS')} MB`,
        ),
      );
    isRunning = false;
    await working;
    const isBehind = (): boolean => subscribers.slice(0, SUBSCRIBERS).some(({ cursors }) => cursors.length < builds);
    for (let waited = 0; waited < 30 && isBehind(); waited++) await setTimeout(1000);

    const whole = subscribers
      .slice(0, SUBSCRIBERS)
      .filter(({ cursors }) => cursors.length === builds && new Set(cursors).size === builds);
    const p99 = quantile(times, 0.99);
    console.log(
      `  ${builds} builds; ${whole.length} of ${SUBSCRIBERS} subscribers had each event once; ${errors} errors`,
    );
    console.log(`  ${times.length} reads: median ${median(times).toFixed(0)} ms, p99 ${p99.toFixed(0)} ms`);
    for (const { client } of subscribers) client.terminate();
  });
}
