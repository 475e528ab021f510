import PQueue from 'p-queue';
import { upsert } from '../runtime/collections.js';
import type { Peers } from '../store/peers.js';

/** Writers to one graph take turns, in this process and among its peers. A backup or a restore takes the turns of all. */
export class Turns {
  private readonly queues = new Map<string, PQueue>();
  private readonly whole = new PQueue({ concurrency: 1 });

  constructor(private readonly peers: Peers) {}

  async at<Result>(graphId: string, work: () => Promise<Result>): Promise<Result> {
    const { peers } = this;
    async function amongPeers(): Promise<Result> {
      // Without the gate, a stream of writers would keep a backup waiting for good.
      await peers.locked('gate', async () => {}, 'shared');
      return peers.locked('store', () => peers.locked(`graph ${graphId}`, work), 'shared');
    }
    // Joining a graph's queue is a step of the whole store's, so it cannot slip past a backup.
    const { done } = await this.whole.add(() => ({
      done: upsert(this.queues, graphId, () => new PQueue({ concurrency: 1 })).add(amongPeers),
    }));
    return done;
  }

  ofAll<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.whole.add(async () => {
      await Promise.all([...this.queues.values()].map((queue) => queue.onIdle()));
      return this.peers.locked('gate', () => this.peers.locked('store', work));
    });
  }
}
