import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { compareText, uniqueBy } from './collections.js';
import { extensionOf } from './text-file.js';
import { messageOf, quoted, UserError } from './user-error.js';

export interface LocalFile {
  path: string;
  /** Its path from here, so that sending it again replaces it. */
  name: string;
}

/** Office's lock files, and what is no part of a user's documents. Hidden files are passed over too. */
const IGNORED = ['**/~$*', '**/node_modules/**', '**/Thumbs.db', '**/desktop.ini'];

export const cannotOpen = (path: string, error: unknown, cure = 'Give a file, a folder or a glob.'): UserError =>
  new UserError('BAD_USER_INPUT', `${quoted(path)} cannot be opened (${messageOf(error).split(',')[0]}). ${cure}`);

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
