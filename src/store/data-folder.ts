import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { messageOf, UserError } from '../runtime/user-error.js';

/**
 * Two processes in one embedded database corrupt it in silence. The operating system holds this lock,
 * and lets go of it when the process dies, however it dies. Returns the function that releases it.
 */
export async function lockDataFolder(folder: string): Promise<() => void> {
  let file: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    file = openSync(join(folder, 'lock'), 'a');
  } catch (error) {
    throw new UserError(
      'BAD_SETTING',
      `The data folder cannot be used (${messageOf(error)}). Set VOUCHGRAPH_DATA_DIR to a folder that you may write to.`,
    );
  }
  // A process that was killed a moment ago may still be letting go.
  for (let tries = 0; tries < 20; tries++) {
    if (tryLock(file)) return () => closeSync(file);
    await setTimeout(100);
  }
  closeSync(file);
  throw new UserError(
    'DATA_FOLDER_LOCKED',
    `Another Vouchgraph is using ${folder}. Stop it, or set VOUCHGRAPH_DATA_DIR to another folder.`,
  );
}
