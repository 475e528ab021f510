import PQueue from 'p-queue';
import { upsert } from '../runtime/collections.js';

/** Writers to one graph take turns. A backup or a restore takes the turns of all. */
export class Turns {
  private readonly queues = new Map<string, PQueue>();
  private readonly whole = new PQueue({ concurrency: 1 });

  async at<Result>(graphId: string, work: () => Promise<Result>): Promise<Result> {
    // Joining a graph's queue is a step of the whole store's, so it cannot slip past a backup.
    const { done } = await this.whole.add(() => ({
      done: upsert(this.queues, graphId, () => new PQueue({ concurrency: 1 })).add(work),
    }));
    return done;
  }

  ofAll<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.whole.add(async () => {
      await Promise.all([...this.queues.values()].map((queue) => queue.onIdle()));
      return work();
    });
  }
}
