import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import type { File } from '../operations.js';
import { freePort, newDatabase, Postgres } from '../postgres.js';
import { ServerProcess } from '../server.js';

export interface Cluster {
  postgres: Postgres;
  /** All are removed at the end. */
  processes: ServerProcess[];
  start(...command: string[]): Promise<ServerProcess>;
}

/** One passage for each name. The stand-in for the chat model finds one fact in each. */
export const prose = (name: string, people: string[]): File => ({
  name,
  text: people.map((one) => `# Part\n\n${one} founded ${one}co.`).join('\n\n'),
});

/** A name of letters, since digits would be read as part of a value. */
export const nameOf = (number: number): string =>
  `N${[...String(number)].map((digit) => 'abcdefghij'[Number(digit)]).join('')}x`;

/** A stand-in for a chat model on loopback, which takes a fixed time. */
export async function standInChat(latencyMs: number): Promise<{ settings: Record<string, string>; stop(): void }> {
  const chat = createServer((request, response) => {
    void Promise.all([json(request) as Promise<{ messages: { content: string }[] }>, setTimeout(latencyMs)]).then(
      ([{ messages }]) => {
        const [, who, what] = /(\w+) founded (\w+)\.(?!\))/.exec(messages.at(-1)!.content) ?? [];
        const message = { role: 'assistant', content: who ? `${who} [person] | founded | ${what} [company]` : 'none' };
        response
          .setHeader('content-type', 'application/json')
          .end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'stop' }] }));
      },
      () => response.destroy(),
    );
  }).listen(0, '127.0.0.1');
  await once(chat, 'listening');
  const url = `http://127.0.0.1:${(chat.address() as AddressInfo).port}/v1`;
  return {
    settings: { VOUCHGRAPH_LLM: 'openai:stand-in', VOUCHGRAPH_LLM_URL: url },
    stop: () => chat.close().closeAllConnections(),
  };
}

/** A PostgreSQL server on loopback, and the stand-in for a chat model. */
export async function withCluster(latencyMs: number, work: (cluster: Cluster) => Promise<void>): Promise<void> {
  const chat = await standInChat(latencyMs);
  const [postgres, processes]: [Postgres, ServerProcess[]] = [await Postgres.start(), []];
  const settings = { ...(await newDatabase(postgres.url)), ...chat.settings };
  async function start(...command: string[]): Promise<ServerProcess> {
    const started = await ServerProcess.start({ ...settings, PORT: String(await freePort()) }, undefined, command);
    return (processes.push(started), started);
  }
  try {
    await work({ postgres, processes, start });
  } finally {
    await Promise.all(processes.map((one) => one.remove()));
    postgres.remove();
    chat.stop();
  }
}
