import { readFile } from 'node:fs/promises';
import { cannotOpen, findFiles } from '../runtime/local-files.js';
import type { NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { FileInput } from './types.js';

/** Paths are found and named as the command line does it. `skipped` names those in a folder that have none of the extensions. */
export async function filesOf(
  inputs: FileInput[],
  extensions: string[],
): Promise<{ files: NamedFile[]; skipped: string[] }> {
  const paths = inputs.filter((input) => typeof input === 'string');
  const found = await findFiles(paths, extensions);
  const files: NamedFile[] = inputs
    .filter((input) => typeof input !== 'string')
    .map((input) => ('text' in input ? { name: input.name, bytes: Buffer.from(input.text) } : input));
  for (const { name, path } of found.files)
    files.push({ name, bytes: await readFile(path).catch((error) => Promise.reject(cannotOpen(path, error))) });
  const names = new Set<string>();
  for (const { name } of files) {
    if (names.has(name)) throw new UserError('BAD_USER_INPUT', `Two files are called ${quoted(name)}. Rename one.`);
    names.add(name);
  }
  return { files, skipped: found.skipped.map(({ name }) => name) };
}
