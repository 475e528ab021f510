import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Settings } from '../runtime/settings.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { Client } from '../client/client.js';
import { save } from './save.js';

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export async function backup(settings: Settings, file: string): Promise<void> {
  // It holds every document.
  await save('backup', await new Client(settings).download('backup'), file, 0o600);
  console.log(`Wrote ${file}.`);
}

export async function restore(settings: Settings, file: string, { replace = false }): Promise<void> {
  if (!(await stat(file).catch(() => undefined))?.isFile())
    throw new UserError('BAD_USER_INPUT', `There is no file ${quoted(file)}. Give one that "vouchgraph backup" wrote.`);
  const { graphs } = await new Client(settings).send<{ graphs: number }>(
    `restore?replace=${replace}`,
    await openAsBlob(file),
  );
  console.log(`Restored ${counted(graphs, 'graph')}.`);
}

export async function check(settings: Settings, graph?: string): Promise<void> {
  const query = 'query ($graph: String) { checkGraphs(graph: $graph) { graph versions faults } }';
  const { checkGraphs } = await new Client(settings).request<{
    checkGraphs: { graph: string; versions: number; faults: string[] }[];
  }>(query, { graph });
  for (const { graph: name, versions, faults } of checkGraphs) {
    console.log(
      [`${name}: ${counted(versions, 'version')}, ${faults.length > 0 ? 'DAMAGED' : 'sound'}.`, ...faults].join('\n  '),
    );
    if (faults.length > 0) process.exitCode = 2;
  }
}
