import type { ErrorRequestHandler } from 'express';
import { GraphQLError, type ExecutionResult, type GraphQLFormattedError } from 'graphql';
import { log } from '../runtime/log.js';
import { metrics } from '../runtime/metrics.js';
import type { ErrorCode } from '../runtime/user-error.js';
import { explained } from '../store/failures.js';
import { Refused } from './limits/load.js';

const FAILED = "The request failed. The server's log has the cause.";

/** Gives every error a stable code, and keeps the details of our own faults in the log. */
export function presentError(error: unknown, requestId?: string): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  function presented(code: unknown, message: string, more = {}): GraphQLError {
    metrics.errors.inc({ code: String(code) });
    const { locations, path } = located ?? {};
    return Object.assign(new GraphQLError(message, { path, extensions: { code, ...more } }), { locations });
  }
  const known = explained(cause);
  if (known) return presented(known.code, known.message);
  // An error with no path arose before any resolver ran, so it is about the request.
  if (located && (!located.path || (cause instanceof GraphQLError && cause.extensions.code))) {
    // GraphQL repeats a bad variable in its message, and that may be a whole document.
    const { message } = located;
    return presented(
      located.extensions.code ?? 'BAD_USER_INPUT',
      message.length > 600 ? `${message.slice(0, 200)} … ${message.slice(-300)}` : message,
    );
  }
  log.error('A request failed', cause, { requestId });
  return presented('INTERNAL_SERVER_ERROR', FAILED, { requestId });
}

export const presentResult = <Result extends Pick<ExecutionResult, 'errors'>>(
  result: Result,
  requestId: string,
): Result =>
  result.errors ? { ...result, errors: result.errors.map((error) => presentError(error, requestId)) } : result;

/** The body of a refusal that never reached GraphQL. */
export function refusal(code: string, message: string): { errors: GraphQLFormattedError[] } {
  metrics.errors.inc({ code });
  return { errors: [{ message, extensions: { code } }] };
}

const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  RATE_LIMITED: 429,
  OVERLOADED: 503,
  UNAVAILABLE: 503,
  DISK_FULL: 507,
};

export const refuse: ErrorRequestHandler = (
  error: { status?: number; code?: string; name?: string; limit?: number },
  request,
  response,
  _next,
) => {
  const send = (status: number, code: string, message: string): void =>
    void response.status(status).json(refusal(code, message));
  // A client that has gone is no fault of ours.
  const hasGone =
    (['ERR_STREAM_PREMATURE_CLOSE', 'ECONNRESET'].includes(error.code!) || error.name === 'AbortError') &&
    request.socket.destroyed;
  const [known, { status = 500 }] = [explained(error), error];
  if (!known && status === 500 && !hasGone)
    log.error('A request failed', error, { requestId: response.locals.requestId });
  if (response.headersSent || hasGone) return void response.destroy();
  if (known) {
    const { code, message } = known;
    if (known instanceof Refused) response.set('retry-after', String(known.retrySeconds));
    if (code === 'UNAUTHENTICATED') response.set('www-authenticate', 'Bearer');
    const isTooLarge = code === 'LIMIT_EXCEEDED' && request.path === '/uploads';
    return send(STATUSES[code] ?? (code.endsWith('_NOT_FOUND') ? 404 : isTooLarge ? 413 : 400), code, message);
  }
  if (status === 413)
    return send(
      status,
      'LIMIT_EXCEEDED',
      `The request is larger than ${Math.round(error.limit! / 2 ** 20)} MB. Post large files to /uploads.`,
    );
  if (status === 500) return send(status, 'INTERNAL_SERVER_ERROR', FAILED);
  send(
    status,
    'BAD_REQUEST',
    request.path === '/graphql'
      ? 'The body is not valid JSON in UTF-8. Send {"query": "…"}.'
      : 'The path or the body is not encoded properly.',
  );
};
