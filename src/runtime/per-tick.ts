import { setImmediate } from 'node:timers/promises';
import { upsert } from './collections.js';

/** All who ask for one key in one turn of the event loop share one read, which starts after they have asked. */
export function perTick<Value>(): (key: string, read: () => Promise<Value>) => Promise<Value> {
  const waiting = new Map<string, Promise<Value>>();
  return (key, read) => upsert(waiting, key, () => setImmediate().then(() => (waiting.delete(key), read())));
}
