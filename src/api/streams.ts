import type { Server } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { execute, subscribe, type ExecutionArgs, type ExecutionResult, type GraphQLSchema } from 'graphql';
import { createHandler } from 'graphql-sse/lib/use/express';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import type { Authenticate } from './auth.js';
import type { Context } from './context.js';
import { presentResult } from './errors.js';

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** What both transports run, so that their errors look like those over HTTP. */
const operations = {
  execute: async (args: ExecutionArgs): Promise<ExecutionResult> => presentResult(await execute(args)),

  async subscribe(args: ExecutionArgs): Promise<AsyncIterableIterator<ExecutionResult> | ExecutionResult> {
    const results = await subscribe(args);
    if (!(Symbol.asyncIterator in results)) return presentResult(results);
    const presented: AsyncIterableIterator<ExecutionResult> = {
      async next() {
        const step = await results.next();
        return step.done ? step : { value: presentResult(step.value) };
      },
      return: () => results.return(),
      [Symbol.asyncIterator]: () => presented,
    };
    return presented;
  },
};

/** A client that takes JSON too gets a stream only for a subscription. */
function wantsEvents(request: Request): boolean {
  if (request.method === 'PUT' || request.get('x-graphql-event-stream-token')) return true;
  if (!request.get('accept')?.includes('text/event-stream')) return false;
  const query = (request.body as { query?: unknown } | undefined)?.query ?? request.query.query;
  return (
    !request.accepts('json', 'application/graphql-response+json') ||
    (typeof query === 'string' && /^[ \t]*subscription\b/m.test(query))
  );
}

/** GraphQL over server-sent events, for the requests that ask for them. They have been authenticated. */
export function serveEvents(schema: GraphQLSchema, contextOf: (response: Response) => Context): RequestHandler {
  const handle = createHandler<Record<string, unknown>>({
    schema,
    ...operations,
    context: ({ context: { res } }) => ({ ...contextOf(res) }),
  });
  return async (request, response, next) => {
    if (!wantsEvents(request)) return next();
    // The library knows a stream only by this exact header.
    if (request.get('accept')?.includes('text/event-stream')) request.headers.accept = 'text/event-stream';
    await handle(request, response);
  };
}

/** GraphQL over WebSocket. Browsers cannot set its headers, so the key may also come in the connection's parameters. */
export function serveSockets(
  server: Server,
  schema: GraphQLSchema,
  authenticate: Authenticate,
  contextOf: (actor: string) => Context,
): () => Promise<void> {
  const sockets = new WebSocketServer({ noServer: true, path: '/graphql', maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request)),
  );
  const served = useServer<{ headers?: object }, { actor: string }>(
    {
      schema,
      ...operations,
      onConnect({ connectionParams, extra }) {
        const given = Object.entries({ ...extra.request.headers, ...connectionParams?.headers, ...connectionParams });
        extra.actor = authenticate(given.findLast(([name]) => name.toLowerCase() === 'authorization')?.[1]);
        return extra.actor !== undefined;
      },
      context: ({ extra }) => contextOf(extra.actor!),
    },
    sockets,
  );
  return async () => served.dispose();
}
