import type { Ask, Chat } from '../inference/chat.js';
import { Priority } from '../inference/onnx.js';
import { UserError } from '../runtime/user-error.js';

const FAILURES_TO_GIVE_UP = 5;

/** Makes the calls of one build. After some failures in a row, it stops calling the model. */
export function askerThatGivesUp(chat: Chat, signal: AbortSignal): Ask {
  let failures: UserError[] = [];
  const ask = chat.asker(Priority.Build, signal, () => {
    if (failures.length >= FAILURES_TO_GIVE_UP) throw failures[0];
  });
  return async (request) => {
    try {
      const reply = await ask(request);
      failures = [];
      return reply;
    } catch (error) {
      if (error instanceof UserError) failures.push(error);
      throw error;
    }
  };
}
