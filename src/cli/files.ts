import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { glob, isDynamicPattern } from 'tinyglobby';
import { compareText, uniqueBy } from '../runtime/collections.js';
import { DIGEST_LENGTH } from '../runtime/digest.js';
import { extensionOf, Unreadable } from '../runtime/text-file.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';

export interface LocalFile {
  path: string;
  /** Its path from here, so that sending it again replaces it. */
  name: string;
}

/** Office's lock files, and what is no part of a user's documents. Hidden files are passed over too. */
const IGNORED = ['**/~$*', '**/node_modules/**', '**/Thumbs.db', '**/desktop.ini'];

export const cannotOpen = (path: string, error: unknown, cure = 'Give a file, a folder or a glob.'): UserError =>
  new UserError('BAD_USER_INPUT', `${quoted(path)} cannot be opened (${messageOf(error).split(',')[0]}). ${cure}`);

/** Runs a reader of a file that the command itself reads, and names the file in its fault. */
export async function reading<Result>(name: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new UserError('UNREADABLE_SOURCE', `${quoted(name)} could not be read: ${error.message}.`);
  }
}

function localFile(path: string): LocalFile {
  const near = relative('.', path);
  return { path, name: (near.startsWith(`..${sep}`) ? resolve(path) : near).split(sep).join('/') };
}

/** The files that paths, folders and globs name. Of those found in a folder or by a glob, `skipped` have none of the extensions. */
export async function findFiles(
  paths: string[],
  extensions: string[],
): Promise<{ files: LocalFile[]; skipped: LocalFile[] }> {
  const isKnown = (path: string): boolean => extensions.includes(extensionOf(path.replace(/\.gz$/i, '')));
  const found = await Promise.all(
    paths.map(async (path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile()) return [{ path, isWanted: true }];
      if (!stats && !isDynamicPattern(path)) throw cannotOpen(path, new Error('no such file or folder'));
      const inside = await glob(stats ? '**' : path, { cwd: stats && resolve(path), absolute: true, ignore: IGNORED });
      if (!inside.some(isKnown))
        throw new UserError('BAD_USER_INPUT', `${quoted(path)} holds no file in a format that can be read.`);
      return inside.sort(compareText).map((one) => ({ path: one, isWanted: isKnown(one) }));
    }),
  );
  const those = (wanted: boolean): LocalFile[] =>
    uniqueBy(
      found
        .flat()
        .filter(({ isWanted }) => isWanted === wanted)
        .map(({ path }) => localFile(path)),
      ({ name }) => name,
    );
  return { files: those(true), skipped: those(false) };
}

/** As the API gives it for a source. */
export async function digestOf({ path }: LocalFile): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((error) => Promise.reject(cannotOpen(path, error)));
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}
