import { statementsIn, type Reply } from '../construct/extract/converse.js';
import type { ChatRequest } from '../inference/chat.js';
import { upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { BuildRun } from './build-run.js';

export const replyKey = (model: string, request: ChatRequest): string => digest([model, request]);

/** Asks for an extraction only if the graph has not paid for the same one, and is not paying for it now. */
export function repliesOf(run: BuildRun): (request: ChatRequest, sourceId: string) => Promise<Reply> {
  const pending = new Map<string, Promise<Reply>>();
  async function obtain(key: string, request: ChatRequest, sourceId: string): Promise<Reply> {
    // A bad reply holds for this build alone: a restart must not pay for it again, and a retry must.
    const ownKey = digest([key, run.build.id]);
    const keep = (reply: Reply): Promise<void> =>
      run.memory.keepReply(!reply.cutOff && statementsIn(reply) ? key : ownKey, reply, sourceId);
    return (await run.memory.reply(key, ownKey)) ?? run.ask('EXTRACT', request, keep);
  }
  return (request, sourceId) => {
    const key = replyKey(run.model!.name, request);
    return upsert(pending, key, () => obtain(key, request, sourceId).finally(() => pending.delete(key)));
  };
}
