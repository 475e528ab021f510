import { GraphQLError, type ExecutionResult, type GraphQLFormattedError } from 'graphql';
import { log } from '../runtime/log.js';
import { UserError } from '../runtime/user-error.js';

/** Gives every error a stable code, and keeps the details of our own faults in the log. */
export function presentError(error: unknown): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  const place = { nodes: located?.nodes, source: located?.source, positions: located?.positions, path: located?.path };
  if (cause instanceof UserError)
    return new GraphQLError(cause.message, { ...place, extensions: { code: cause.code } });
  // An error with no path arose before any resolver ran, so it is about the request.
  if (located && (!located.path || (cause instanceof GraphQLError && cause.extensions.code))) {
    // GraphQL repeats a bad variable in its message, and that may be a whole document.
    const message =
      located.message.length > 600
        ? `${located.message.slice(0, 200)} … ${located.message.slice(-300)}`
        : located.message;
    return new GraphQLError(message, { ...place, extensions: { code: located.extensions.code ?? 'BAD_USER_INPUT' } });
  }
  log.error('A request failed', cause);
  return new GraphQLError("The request failed. The server's log has the cause.", {
    ...place,
    extensions: { code: 'INTERNAL_SERVER_ERROR' },
  });
}

export const presentResult = <Result extends Pick<ExecutionResult, 'errors'>>(result: Result): Result =>
  result.errors ? { ...result, errors: result.errors.map(presentError) } : result;

/** The body of a refusal that never reached GraphQL. */
export const refusal = (code: string, message: string): { errors: GraphQLFormattedError[] } => ({
  errors: [{ message, extensions: { code } }],
});
