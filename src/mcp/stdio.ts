import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Api } from '../agent/tool.js';
import { mcpServer } from './server.js';

/** Serves until the host closes standard input. */
export async function serveMcp(api: Api): Promise<void> {
  const served = serveStdio(() => mcpServer(api), { onerror: ({ message }) => console.error(message) });
  await Promise.race([once(process.stdin, 'end'), once(process.stdin, 'close')]);
  await served.close();
}
