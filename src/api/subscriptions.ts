import { subscribe, type ExecutionArgs, type ExecutionResult } from 'graphql';
import { UserError } from '../runtime/user-error.js';
import { KEYS_CHANGED } from '../store/keys.js';
import type { Authenticate } from './access/authenticate.js';
import type { Context } from './context.js';
import { presentError, presentResult } from './errors.js';
import type { Load } from './limits/load.js';

/** The longest that a timer can wait. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Subscribes within the caller's limit. The subscription ends with an error once their key is revoked or expires. */
export async function subscribeAs(
  args: ExecutionArgs,
  authenticate: Authenticate,
  load: Load,
): Promise<AsyncIterableIterator<ExecutionResult> | ExecutionResult> {
  const { caller, authorization, store, requestId } = args.contextValue as Context;
  const failed = (error: unknown): ExecutionResult => ({ errors: [presentError(error, requestId)] });
  let release: () => void;
  try {
    release = load.subscribe(caller.actor);
  } catch (error) {
    return failed(error);
  }
  const results = await subscribe(args).catch(failed);
  if (!(Symbol.asyncIterator in results)) return (release(), presentResult(results, requestId));

  let [last, isEnded]: [ExecutionResult | undefined, boolean] = [undefined, false];
  function end(error?: unknown): Promise<unknown> {
    if (!isEnded && error) last = failed(error);
    isEnded = true;
    clearTimeout(timer);
    stop();
    release();
    return (results as AsyncGenerator<ExecutionResult>).return(undefined);
  }
  function check(): void {
    // A database that is away revokes nothing.
    authenticate(authorization).catch(
      (error: unknown) => error instanceof UserError && error.code === 'UNAUTHENTICATED' && end(error),
    );
  }
  const stop = store.signals.on(KEYS_CHANGED, check);
  const left = caller.expiresAt - Date.now();
  const timer =
    left < MAX_DELAY_MS
      ? setTimeout(
          () => void end(new UserError('UNAUTHENTICATED', 'The key has expired. Subscribe again with a new one.')),
          left,
        )
      : undefined;
  check();

  const iterator: AsyncIterableIterator<ExecutionResult> = {
    async next() {
      const step = isEnded ? undefined : await results.next().catch((error: unknown) => void end(error));
      if (step && !step.done && !isEnded) return { value: presentResult(step.value, requestId) };
      await end();
      const value = last;
      last = undefined;
      return value ? { value } : { done: true, value };
    },
    return: async () => (await end(), { done: true, value: undefined }),
    // graphql-sse ends an iterator, once its client has left, only if it has this too.
    throw: async (error: Error) => (await end(), Promise.reject(error)),
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}
