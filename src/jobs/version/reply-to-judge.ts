import type { Counsel, JudgedStage } from '../../construct/judge.js';
import type { ChatReply, ChatRequest } from '../../inference/chat.js';
import { UserError } from '../../runtime/user-error.js';
import type { Problem } from '../../store/builds.js';

/** When the model fails, the judge gets no reply, and the build gets one problem. */
export function replyToJudge(
  ask: (stage: JudgedStage, request: ChatRequest) => Promise<ChatReply>,
  note: (problem: Problem) => Promise<void>,
): Counsel['ask'] {
  let noted = false;
  return async (stage, request) => {
    try {
      const { text, cutOff } = await ask(stage, request);
      // A reply that was cut off decides nothing, so a later build asks again.
      return cutOff ? undefined : text;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (noted) return undefined;
      noted = true;
      await note({
        code: error.code,
        message: `Some labels and violations were left to the rules alone. ${error.message}`,
      });
      return undefined;
    }
  };
}
