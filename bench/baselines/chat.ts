import type { ChatRequest } from '../../src/inference/chat.js';
import { Hub } from '../../src/inference/hub.js';
import { openChat } from '../../src/inference/open-chat.js';
import { readSettings } from '../../src/runtime/settings.js';
import { cachedReply } from './replies.js';

export type Reply = (request: ChatRequest) => Promise<string>;

// The baselines always use the default local model, whichever one the product is given.
const settings = readSettings({ ...process.env, VOUCHGRAPH_LLM: '' });

export const hub = new Hub(settings.hub);

export const LOCAL_MODEL = settings.chat!;

/** Runs work with the local model's greedy replies. The model is loaded only if a reply is not on disk. */
export async function withChat<Result>(work: (reply: Reply) => Promise<Result>): Promise<Result> {
  const chat = await openChat(LOCAL_MODEL, hub);
  const ask = chat.asker(0);
  try {
    return await work((request) =>
      cachedReply({ model: LOCAL_MODEL.model, ...request }, async () => (await ask(request)).text),
    );
  } finally {
    await chat.backend.stop();
  }
}
