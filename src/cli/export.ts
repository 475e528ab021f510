import type { Settings } from '../runtime/settings.js';
import { Client } from '../client/client.js';
import { save } from './save.js';

export async function exportGraph(
  settings: Settings,
  graph: string,
  format: string,
  { version, output }: { version?: number; output?: string },
): Promise<void> {
  const path = `graphs/${encodeURIComponent(graph)}/exports/${encodeURIComponent(format)}`;
  await save(
    'export',
    await new Client(settings).download(version === undefined ? path : `${path}?version=${version}`),
    output,
  );
}
