import { once } from 'node:events';
import { createServer, request as post, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Ask } from '../../src/inference/chat.js';
import { openChat } from '../../src/inference/open-chat.js';
import { hub } from '../baselines/chat.js';
import { cachedReply } from '../baselines/replies.js';

export interface Spent {
  calls: number;
  promptTokens: number;
  /** The part of the prompts that the server had just read, and did not read again. */
  cachedTokens: number;
  completionTokens: number;
  seconds: number;
}

interface Recorded {
  status: number;
  body: { usage?: { prompt_tokens: number; completion_tokens: number }; timings?: { cache_n: number } };
  seconds: number;
}

function llamaServerUrl(): string {
  const url = process.env.VOUCHGRAPH_LLM_URL;
  if (!url) throw new Error('Start llama-server, and set VOUCHGRAPH_LLM_URL to its address, ending in /v1.');
  return url;
}

/**
 * Runs a system against the llama.cpp server, through a proxy that counts its tokens and keeps the replies on disk.
 * A reply from disk counts with the time that it first took.
 */
export async function metered<Result>(
  work: (url: string, model: string) => Promise<Result>,
): Promise<Spent & { result: Result }> {
  const upstream = llamaServerUrl();
  const [{ id: model }] = ((await (await fetch(`${upstream}/models`)).json()) as { data: { id: string }[] }).data;
  const spent: Spent = { calls: 0, promptTokens: 0, cachedTokens: 0, completionTokens: 0, seconds: 0 };
  let waited = 0;
  let turn: Promise<unknown> = Promise.resolve();

  async function relay(body: object): Promise<Recorded> {
    const began = performance.now();
    const recorded = await cachedReply({ model, body }, async () => {
      // fetch gives up on a reply that takes five minutes.
      const sent = post(`${upstream}/chat/completions`, { method: 'POST', agent: false }).end(JSON.stringify(body));
      const [reply] = (await once(sent, 'response')) as [IncomingMessage];
      return {
        status: reply.statusCode,
        body: await json(reply),
        seconds: (performance.now() - began) / 1000,
      } as Recorded;
    });
    waited += performance.now() - began;
    spent.calls++;
    spent.promptTokens += recorded.body.usage?.prompt_tokens ?? 0;
    spent.cachedTokens += recorded.body.timings?.cache_n ?? 0;
    spent.completionTokens += recorded.body.usage?.completion_tokens ?? 0;
    spent.seconds += recorded.seconds;
    return recorded;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = (await json(request)) as object;
    // One call at a time, so that each call's time is its own.
    const { status, body } = await (turn = turn.then(() => relay(asked)) as Promise<Recorded>);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }

  const proxy = createServer({ requestTimeout: 0 }, (request, response) => void serve(request, response));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    const began = performance.now();
    const result = await work(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/v1`, model);
    return { ...spent, seconds: spent.seconds + (performance.now() - began - waited) / 1000, result };
  } finally {
    proxy.close().closeAllConnections();
  }
}

export const withLlamaServer = <Result>(work: (ask: Ask) => Promise<Result>): Promise<Spent & { result: Result }> =>
  metered(async (url, model) =>
    work((await openChat({ provider: 'openai', model, url, timeoutSeconds: 3600, concurrency: 1 }, hub)).asker(0)),
  );
