import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';

/**
 * The right to open a data folder. A command keeps it until it has closed the folder, and a server until it has
 * said where it listens. So whoever has the turn finds the folder free, or finds a server to talk to.
 */
export interface Turn {
  /** Of the server that has the folder open. */
  serverUrl?: string;
  announce(serverUrl: string): void;
  end(): void;
}

const POLL_MS = 100;
const POLLS_IN_SILENCE = 10;

export const hasStore = (folder: string): boolean => existsSync(join(folder, 'database'));

function isOpen(folder: string): boolean {
  const file = openSync(join(folder, 'lock'), 'a');
  const isFree = tryLock(file);
  closeSync(file);
  return !isFree;
}

export async function takeTurn(folder: string): Promise<Turn> {
  let file: number | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    file = openSync(join(folder, 'turn'), 'a');
  } catch {
    // Opening the store says what is wrong with the folder.
    return { announce() {}, end() {} };
  }
  for (let polls = 1; !tryLock(file); polls++) {
    if (polls === POLLS_IN_SILENCE) console.error(`Waiting for ${folder}, which another Vouchgraph is using.`);
    await setTimeout(POLL_MS);
  }
  const path = join(folder, 'server-url');
  // Another program may have the port of a server that is gone, and must not be sent the key.
  if (!isOpen(folder)) rmSync(path, { force: true });
  return {
    serverUrl: existsSync(path) ? readFileSync(path, 'utf8') : undefined,
    announce: (serverUrl) => writeFileSync(path, serverUrl),
    end() {
      if (file !== undefined) closeSync(file);
      file = undefined;
    },
  };
}
