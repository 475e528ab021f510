import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse, type ServerOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { expressMiddleware } from '@as-integrations/express5';
import cors from 'cors';
import express, { type Express, type RequestHandler } from 'express';
import { graphqlUrl, type Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import type { Authenticate, Authenticator } from './access/authenticate.js';
import { startApollo } from './apollo.js';
import { contextOf, type Application, type Visit } from './context.js';
import { refusal, refuse } from './errors.js';
import { admitted, Load } from './limits/load.js';
import { checkOperation } from './limits/operation.js';
import { healthRoutes, metricsRoutes, observed } from './observe.js';
import { backupRoutes } from './routes/backup.js';
import { consoleRoutes, sessionRoutes } from './routes/console.js';
import { correctionRoutes } from './routes/corrections.js';
import { fileRoutes } from './routes/files.js';
import { mcpRoutes } from './routes/mcp.js';
import { sparqlRoutes } from './routes/sparql.js';
import { buildSubgraph } from './schema.js';
import { serveEvents, serveSockets } from './streams.js';

export interface Listening {
  url: string;
  /** Takes no more work, and waits for the requests in hand. */
  close(): Promise<void>;
}

const MAX_BODY = 100 * 2 ** 20;
/** Enough for the largest upload at a megabit a second. */
const MAX_REQUEST_MS = 3600_000;
/** SPARQL clients put long queries in the URL. */
const MAX_HEADER_BYTES = 128 * 1024;
/** Longer than load balancers keep an idle connection, so that they never send on one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const DRAIN_MS = 25_000;

/** Without `hasApi`, only health and metrics are served. */
export async function listen(
  application: Application,
  authenticate: Authenticator,
  { host, port, limits, corsOrigins }: Settings,
  hasApi: boolean,
): Promise<Listening> {
  const { store } = application;
  const load = new Load(limits);
  const app = express().disable('x-powered-by').disable('etag');
  const server = createServer(
    {
      ...classesOf(app),
      requestTimeout: MAX_REQUEST_MS,
      maxHeaderSize: MAX_HEADER_BYTES,
      keepAliveTimeout: KEEP_ALIVE_MS,
    },
    app,
  );
  const closers: (() => Promise<void>)[] = [];
  const exposedHeaders = ['x-request-id', 'retry-after', 'content-disposition'];
  const keyed = [
    ...(corsOrigins.length > 0 ? [cors({ origin: corsOrigins, exposedHeaders, maxAge: 600 })] : []),
    authenticated(authenticate),
  ];
  const admit = admitted(load, MAX_BODY);
  const door = hasApi && { application, schema: buildSubgraph().schema, authenticate, load };

  // It comes first, since each router that a request passes costs it a turn of the event loop.
  if (door) {
    const apollo = await startApollo(door.schema);
    const limited: RequestHandler = (request, _response, next) => (
      checkOperation(request.method === 'POST' ? request.body : request.query, door.schema),
      next()
    );
    app.all(
      '/graphql',
      [observed, ...keyed, admit, express.json({ limit: MAX_BODY }), requireJson, limited, serveEvents(door)],
      expressMiddleware(apollo, { context: ({ res }) => Promise.resolve(contextOf(application, res.locals as Visit)) }),
    );
    closers.push(serveSockets(server, door), () => apollo.stop());
  }
  app.use(healthRoutes(() => !load.isDraining && store.database.peers.isConnected));
  if (door) app.use(consoleRoutes());
  app.use(observed);
  if (door) app.use(sessionRoutes(authenticate));
  app.use(keyed, metricsRoutes(store));
  if (door)
    app.use(
      admit,
      correctionRoutes(store),
      fileRoutes(store),
      backupRoutes(application.keeper),
      sparqlRoutes(application),
      mcpRoutes(door),
    );
  app.use(
    (_request, response) =>
      void response.status(404).json(refusal('NOT_FOUND', 'There is nothing at this path. GraphQL is at /graphql.')),
  );
  app.use(refuse);

  try {
    await once(server.listen({ port, host, backlog: 4096 }), 'listening');
  } catch (error) {
    throw new UserError(
      'BAD_SETTING',
      `The server cannot listen (${messageOf(error)}). Set PORT and VOUCHGRAPH_HOST to a free address of this machine.`,
    );
  }
  return {
    url: graphqlUrl(host, (server.address() as AddressInfo).port),
    async close() {
      load.isDraining = true;
      for (const deadline = Date.now() + DRAIN_MS; load.count > 0 && Date.now() < deadline;) await setTimeout(20);
      // Subscriptions are broken off and not completed, so that their clients connect again.
      server.close().closeAllConnections();
      await Promise.all(closers.map((close) => close()));
    },
  };
}

/** Express gives each request and response its prototype, and V8 is slow with an object whose prototype has changed. */
function classesOf(app: Express): ServerOptions {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return { IncomingMessage: Request, ServerResponse: Response as typeof ServerResponse };
}

const authenticated =
  (authenticate: Authenticate): RequestHandler =>
  async (request, response, next) => {
    const authorization = request.get('authorization');
    Object.assign(response.set('cache-control', 'no-store').locals, {
      authorization,
      caller: await authenticate(authorization),
    });
    next();
  };

const requireJson: RequestHandler = (request, response, next) => {
  if (request.method === 'POST' && request.body === undefined)
    return void response
      .status(415)
      .json(refusal('BAD_REQUEST', 'The body is not JSON. Send the header "Content-Type: application/json".'));
  request.body ??= {};
  next();
};
