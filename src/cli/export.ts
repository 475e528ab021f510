import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { Client } from './client.js';

export async function exportGraph(
  settings: Settings,
  graph: string,
  format: string,
  { version, output }: { version?: number; output?: string },
): Promise<void> {
  const path = `graphs/${encodeURIComponent(graph)}/exports/${encodeURIComponent(format)}`;
  const body = await new Client(settings).download(version === undefined ? path : `${path}?version=${version}`);
  try {
    // A file that is cut short must not take the place of a whole one.
    await pipeline(body, output ? createWriteStream(`${output}.part`) : process.stdout);
    if (output) await rename(`${output}.part`, output);
  } catch (error) {
    if (output) await rm(`${output}.part`, { force: true });
    if ((error as { code?: string }).code !== 'EPIPE')
      throw new UserError('DOWNLOAD_FAILED', `The export was not written in full (${messageOf(error)}).`);
  }
}
