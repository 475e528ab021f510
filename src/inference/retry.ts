import { classifyRateLimitError, parseRetryAfterMs } from '@langchain/core/utils/async_caller';

const RETRIES = { rateLimit: 8, fault: 3 };
const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;

/** How many milliseconds to wait before a failed call is made again. Undefined if it would only fail again. */
export function retryDelay(error: unknown, failures: number): number | undefined {
  const { status, headers, name } = error as { status?: number; headers?: Headers; name?: string };
  const limit = classifyRateLimitError(error);
  // With no status the connection failed, unless the reply came and could not be read.
  const isPassing = status === undefined ? name !== 'SyntaxError' : status === 408 || status >= 500;
  if (limit?.action === 'stop' || failures >= (limit ? RETRIES.rateLimit : isPassing ? RETRIES.fault : 0))
    return undefined;
  const hint =
    Number(headers?.get?.('retry-after-ms')) ||
    (parseRetryAfterMs(headers?.get?.('retry-after')) ?? limit?.retryAfterMs);
  return hint ?? Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** failures);
}
