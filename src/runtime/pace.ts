import { setImmediate } from 'node:timers/promises';

const STRIDE = 4096;

/** Calls `visit` for 0 to `count - 1`, and lets the event loop turn in between when the count is large. */
export async function paced(count: number, visit: (index: number) => void): Promise<void> {
  for (let start = 0; start < count; start += STRIDE) {
    if (start > 0) await setImmediate();
    for (let index = start; index < Math.min(count, start + STRIDE); index++) visit(index);
  }
}

const BATCH_CHARACTERS = 256 * 1024;

/** Joins many small texts into few, and lets the event loop turn after each. */
export async function* batched(texts: Iterable<string>): AsyncGenerator<string> {
  let batch = '';
  for (const text of texts) {
    if ((batch += text).length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = '';
    await setImmediate();
  }
  if (batch) yield batch;
}
