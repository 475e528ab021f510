import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { DIGEST_LENGTH } from '../runtime/digest.js';
import { cannotOpen, type LocalFile } from '../runtime/local-files.js';
import { Unreadable } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';

/** Runs a reader of a file that the command itself reads, and names the file in its fault. */
export async function reading<Result>(name: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new UserError('UNREADABLE_SOURCE', `${quoted(name)} could not be read: ${error.message}.`);
  }
}

/** As the API gives it for a source. */
export async function digestOf({ path }: LocalFile): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((error) => Promise.reject(cannotOpen(path, error)));
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}
