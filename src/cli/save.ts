import { createWriteStream, rmSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '../runtime/user-error.js';
import { onInterrupt } from './interrupt.js';

/** To a file, or without one to standard output. */
export async function save(
  what: string,
  body: AsyncIterable<Uint8Array> | string[],
  file?: string,
  mode?: number,
): Promise<void> {
  const done = onInterrupt(() => file && rmSync(`${file}.part`, { force: true }));
  try {
    // A file that is cut short must not take the place of a whole one.
    await pipeline(body, file ? createWriteStream(`${file}.part`, { mode, flush: true }) : process.stdout);
    if (file) await rename(`${file}.part`, file);
  } catch (error) {
    if (file) await rm(`${file}.part`, { force: true });
    if (error instanceof UserError) throw error;
    if ((error as { code?: string }).code !== 'EPIPE')
      throw new UserError('DOWNLOAD_FAILED', `The ${what} was not written in full (${messageOf(error)}).`);
  } finally {
    done();
  }
}
