import type { Client } from '../client/client.js';
import { UserError } from '../runtime/user-error.js';
import { isJson, type Outcome } from './output.js';
import { save } from './save.js';

export async function exportGraph(
  client: Client,
  graph: string,
  format: string,
  { version, output }: { version?: number; output?: string },
): Promise<Outcome> {
  if (isJson && !output)
    throw new UserError(
      'BAD_USER_INPUT',
      'With --json, give --output. For the graph as JSON, choose the format jsonl or jsonld.',
    );
  const path = `graphs/${encodeURIComponent(graph)}/exports/${encodeURIComponent(format)}`;
  await save('export', client.download(version === undefined ? path : `${path}?version=${version}`), output);
  return { data: { file: output } };
}
