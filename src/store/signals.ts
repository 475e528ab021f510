import { EventEmitter, on } from 'node:events';

/** Events are stored with their work and read back in order. A signal only wakes the readers. */
export class Signals {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  raise(id: string): void {
    this.emitter.emit(`changed ${id}`);
  }

  /** For when work may have vanished. */
  raiseAll(): void {
    for (const name of this.emitter.eventNames()) if (name !== 'error') this.emitter.emit(name);
  }

  listenerCount(id: string): number {
    return this.emitter.listenerCount(`changed ${id}`);
  }

  /** Yields what `read` finds, now and after each signal, until it says that the work has ended. */
  follow<Event>(
    id: string,
    read: () => Promise<{ events: Event[]; ended: boolean; hasMore?: boolean }>,
  ): AsyncIterableIterator<Event> {
    const wakeUps = on(this.emitter, `changed ${id}`);
    const events = (async function* (): AsyncGenerator<Event, undefined> {
      try {
        for (;;) {
          const found = await read();
          yield* found.events;
          if (found.ended || (!found.hasMore && (await wakeUps.next()).done)) return;
        }
      } finally {
        await wakeUps.return!();
      }
    })();
    const iterator: AsyncIterableIterator<Event> = {
      next: () => events.next(),
      // A generator that is waiting cannot be ended, so its wait is ended first.
      return: async () => (await wakeUps.return!(), events.return(undefined)),
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }
}
