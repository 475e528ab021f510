import { EventEmitter } from 'node:events';
import type { Peers } from './peers.js';

const CHANGED = 'changed ';

/** Events are stored with their work and read back in order. A signal only wakes the readers, in every process. */
export class Signals {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  constructor(private readonly peers: Peers) {
    peers.on('message', (text) => text.startsWith(CHANGED) && this.emitter.emit(text));
    for (const event of ['tick', 'back'] as const) peers.on(event, () => this.raiseAll());
  }

  raise(id: string): void {
    this.emitter.emit(CHANGED + id);
    this.peers.tell(CHANGED + id);
  }

  /** For when work may have vanished, or a signal been missed. */
  raiseAll(): void {
    for (const name of this.emitter.eventNames()) this.emitter.emit(name);
  }

  /** Returns the function that ends the listening. */
  on(id: string, listener: () => void): () => void {
    this.emitter.on(CHANGED + id, listener);
    return () => this.emitter.off(CHANGED + id, listener);
  }

  listenerCount(id: string): number {
    return this.emitter.listenerCount(CHANGED + id);
  }

  /** Yields what `read` finds, now and after each signal, until it says that the work has ended. It outlasts a restart of the database. */
  follow<Event>(
    id: string,
    read: () => Promise<{ events: Event[]; ended: boolean; hasMore?: boolean }>,
  ): AsyncIterableIterator<Event> {
    const { peers } = this;
    // However many signals come while a slow reader is busy, it reads once more.
    let [isStale, isEnded, wake] = [true, false, (): void => {}];
    const stop = this.on(id, () => ((isStale = true), wake()));
    const events = (async function* (): AsyncGenerator<Event, undefined> {
      try {
        for (;;) {
          if (!isStale && !isEnded) await new Promise<void>((resolve) => (wake = resolve));
          if (isEnded) return;
          isStale = false;
          const found = await read().catch(
            async (error: Error) => (
              await peers.ping(),
              peers.isConnected ? read().catch(() => Promise.reject(error)) : undefined
            ),
          );
          yield* found?.events ?? [];
          if (found?.ended) return;
          isStale ||= found?.hasMore ?? false;
        }
      } finally {
        stop();
      }
    })();
    const iterator: AsyncIterableIterator<Event> = {
      next: () => events.next(),
      // A generator that is waiting cannot be ended, so its wait is ended first.
      return: () => ((isEnded = true), stop(), wake(), events.return(undefined)),
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }
}
