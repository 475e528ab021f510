import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import type { Request, RequestHandler } from 'express';
import { execute, type ExecutionArgs, type ExecutionResult, type GraphQLSchema } from 'graphql';
import { createHandler } from 'graphql-sse/lib/use/express';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { UserError } from '../runtime/user-error.js';
import type { Authenticate } from './access/authenticate.js';
import { contextOf, type Application, type Context, type Visit } from './context.js';
import { presentError, presentResult } from './errors.js';
import type { Load } from './limits/load.js';
import { checkOperation } from './limits/operation.js';
import { subscribeAs } from './subscriptions.js';

export interface Door {
  application: Application;
  schema: GraphQLSchema;
  authenticate: Authenticate;
  load: Load;
}

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** Its errors look like those over plain HTTP. */
const executed = async (args: ExecutionArgs): Promise<ExecutionResult> =>
  presentResult(await execute(args), (args.contextValue as Context).requestId);

/** A client that takes JSON too gets a stream only for a subscription. */
function wantsEvents(request: Request): boolean {
  if (!request.get('accept')?.includes('text/event-stream')) return false;
  const query = (request.body as { query?: unknown } | undefined)?.query ?? request.query.query;
  return (
    !request.accepts('json', 'application/graphql-response+json') ||
    (typeof query === 'string' && /^[ \t]*subscription\b/m.test(query))
  );
}

/** GraphQL over server-sent events, one stream for each operation. The requests have been admitted. */
export function serveEvents({ application, schema, authenticate, load }: Door): RequestHandler {
  const handle = createHandler<Record<string, unknown>>({
    schema,
    execute: executed,
    subscribe: (args) => subscribeAs(args, authenticate, load).finally(args.contextValue.release as () => void),
    context: ({ context: { res } }) => ({
      ...contextOf(application, res.locals as Visit),
      release: res.locals.release,
    }),
  });
  return async (request, response, next) => {
    if (!wantsEvents(request)) return next();
    // The library knows a stream only by this exact header.
    request.headers.accept = 'text/event-stream';
    await handle(request, response);
  };
}

/** GraphQL over WebSocket. Browsers cannot set its headers, so the key may also come in the connection's parameters. */
export function serveSockets(server: Server, { application, schema, authenticate, load }: Door): () => Promise<void> {
  const sockets = new WebSocketServer({ noServer: true, path: '/graphql', maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request)),
  );

  /** The key is checked for each operation, since a connection may outlive it. */
  async function admitted<Result>(
    args: ExecutionArgs,
    run: (args: ExecutionArgs) => Promise<Result>,
  ): Promise<Result | ExecutionResult> {
    const [{ authorization }, requestId] = [args.contextValue as Pick<Visit, 'authorization'>, randomUUID()];
    try {
      const caller = await authenticate(authorization);
      const release = await load.admit(caller.actor);
      return await run({ ...args, contextValue: contextOf(application, { caller, authorization, requestId }) }).finally(
        release,
      );
    } catch (error) {
      return { errors: [presentError(error, requestId)] };
    }
  }

  const served = useServer<{ headers?: object }, { authorization: unknown }>(
    {
      schema,
      onConnect({ connectionParams, extra }) {
        const given = Object.entries({ ...extra.request.headers, ...connectionParams?.headers, ...connectionParams });
        extra.authorization = given.findLast(([name]) => name.toLowerCase() === 'authorization')?.[1];
        return authenticate(extra.authorization).then(
          () => true,
          (error: unknown) =>
            error instanceof UserError && error.code === 'UNAUTHENTICATED'
              ? false
              : Promise.reject(presentError(error)),
        );
      },
      onSubscribe(_context, _id, payload) {
        try {
          return void checkOperation(payload, schema);
        } catch (error) {
          return [presentError(error)];
        }
      },
      context: ({ extra: { authorization } }) => ({ authorization }),
      execute: (args) => admitted(args, executed),
      subscribe: (args) => admitted(args, (own) => subscribeAs(own, authenticate, load)),
    },
    sockets,
  );
  return async () => served.dispose();
}
