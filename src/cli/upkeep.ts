import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { counted } from '../runtime/wording.js';
import { say, type Outcome } from './output.js';
import { save } from './save.js';

const CHECK = graphql(`
  query ($graph: String) {
    checkGraphs(graph: $graph) {
      graph
      versions
      faults
    }
  }
`);

export async function backup(client: Client, file: string): Promise<Outcome> {
  // It holds every document.
  await save('backup', client.download('backup'), file, 0o600);
  say(`Wrote ${file}.`);
  return { data: { file } };
}

export async function restore(client: Client, file: string, { replace = false }): Promise<Outcome> {
  if (!(await stat(file).catch(() => undefined))?.isFile())
    throw new UserError('BAD_USER_INPUT', `There is no file ${quoted(file)}. Give one that "vouchgraph backup" wrote.`);
  const data = await client.send<{ graphs: number }>(`restore?replace=${replace}`, await openAsBlob(file));
  say(`Restored ${counted(data.graphs, 'graph')}.`);
  return { data };
}

export async function check(client: Client, graph?: string): Promise<Outcome> {
  const { checkGraphs } = await client.request(CHECK, { graph });
  for (const { graph: name, versions, faults } of checkGraphs) {
    say(`${name}: ${counted(versions, 'version')}, ${faults.length > 0 ? 'DAMAGED' : 'sound'}.`);
    for (const fault of faults) say(`  ${fault}`);
  }
  return { data: checkGraphs, exit: checkGraphs.some(({ faults }) => faults.length > 0) ? 'notVerified' : 'success' };
}
