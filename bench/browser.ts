import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

/** Chromium contacts its maker's hosts unless it is told not to. */
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** The Chromium that CHROMIUM names, or else the one on PATH. */
export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('There is no Chromium on PATH. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: [...QUIET, '--disable-gpu', '--no-first-run'] });
}
