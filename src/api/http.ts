import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type ErrorRequestHandler, type RequestHandler, type Response } from 'express';
import type { GraphQLSchema } from 'graphql';
import { log } from '../runtime/log.js';
import { graphqlUrl, type Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { UNAUTHENTICATED, type Authenticate } from './auth.js';
import { contextOf, type Application, type Context } from './context.js';
import { presentError, refusal } from './errors.js';
import { backupRoutes } from './routes/backup.js';
import { correctionRoutes } from './routes/corrections.js';
import { fileRoutes } from './routes/files.js';
import { sparqlRoutes } from './routes/sparql.js';
import { buildSubgraph } from './schema.js';
import { serveEvents, serveSockets } from './streams.js';

export interface Listening {
  url: string;
  close(): Promise<void>;
}

const MAX_BODY_MB = 100;
/** Enough for the largest upload at a megabit a second. */
const MAX_REQUEST_MS = 3600_000;
/** SPARQL clients put long queries in the URL. */
const MAX_HEADER_BYTES = 128 * 1024;

export async function listen(
  application: Application,
  authenticate: Authenticate,
  { host, port }: Settings,
): Promise<Listening> {
  const { schema } = buildSubgraph();
  const apollo = await startApollo(schema);
  const contextFor = (response: Response): Context => contextOf(application, response.locals.actor as string);

  const app = express().disable('x-powered-by').disable('etag');
  app.get('/health', (_request, response) => void response.json({ status: 'ok' }));
  app.use(requireKey(authenticate));
  app.use(
    correctionRoutes(application.store),
    fileRoutes(application.store),
    backupRoutes(application.keeper),
    sparqlRoutes(application),
  );
  app.use('/graphql', express.json({ limit: `${MAX_BODY_MB}mb` }), requireJson, serveEvents(schema, contextFor));
  app.use('/graphql', expressMiddleware(apollo, { context: ({ res }) => Promise.resolve(contextFor(res)) }));
  app.use(
    (_request, response) =>
      void response.status(404).json(refusal('NOT_FOUND', 'There is nothing at this path. GraphQL is at /graphql.')),
  );
  app.use(refuse);

  const server = createServer({ requestTimeout: MAX_REQUEST_MS, maxHeaderSize: MAX_HEADER_BYTES }, app);
  const closeSockets = serveSockets(server, schema, authenticate, (actor) => contextOf(application, actor));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new UserError(
      'BAD_SETTING',
      `The server cannot listen (${messageOf(error)}). Set PORT and VOUCHGRAPH_HOST to a free address of this machine.`,
    );
  }
  return {
    url: graphqlUrl(host, (server.address() as AddressInfo).port),
    async close() {
      server.close().closeAllConnections();
      await Promise.all([closeSockets(), apollo.stop()]);
    },
  };
}

async function startApollo(schema: GraphQLSchema): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    stopOnTerminationSignals: false,
    // A request needs the key in a header, which no other site's form can send.
    csrfPrevention: false,
    formatError: (formatted, error) => {
      const presented = presentError(error).toJSON();
      return presented.path ? presented : { ...presented, extensions: { code: formatted.extensions?.code } };
    },
    // The first two cost a third of the throughput, and the others would contact Apollo.
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}

const requireKey =
  (authenticate: Authenticate): RequestHandler =>
  (request, response, next) => {
    response.locals.actor = authenticate(request.get('authorization'));
    if (response.locals.actor) return next();
    response.status(401).set('www-authenticate', 'Bearer').json(refusal(UNAUTHENTICATED.code, UNAUTHENTICATED.message));
  };

const requireJson: RequestHandler = (request, response, next) => {
  if (request.method === 'POST' && request.body === undefined) {
    return void response
      .status(415)
      .json(refusal('BAD_REQUEST', 'The body is not JSON. Send the header "Content-Type: application/json".'));
  }
  request.body ??= {};
  next();
};

const refuse: ErrorRequestHandler = (
  error: { status?: number; code?: string; name?: string; limit?: number },
  request,
  response,
  _next,
) => {
  // A client that has gone is no fault of ours.
  const hasGone = ['ERR_STREAM_PREMATURE_CLOSE', 'ECONNRESET'].includes(error.code!) || error.name === 'AbortError';
  if (error instanceof UserError && !response.headersSent) {
    const status = error.code.endsWith('_NOT_FOUND')
      ? 404
      : error.code === 'LIMIT_EXCEEDED' && request.path === '/uploads'
        ? 413
        : 400;
    return void response.status(status).json(refusal(error.code, error.message));
  }
  const { status = 500 } = error;
  if (status === 500 && !hasGone) log.error('A request failed', error);
  if (response.headersSent || hasGone) return void response.destroy();
  const [code, message] =
    status === 413
      ? [
          'LIMIT_EXCEEDED',
          `The request is larger than ${Math.round(error.limit! / 2 ** 20)} MB. Post large files to /uploads.`,
        ]
      : status === 500
        ? ['INTERNAL_SERVER_ERROR', "The request failed. The server's log has the cause."]
        : [
            'BAD_REQUEST',
            request.path === '/graphql'
              ? 'The body is not valid JSON in UTF-8. Send {"query": "…"}.'
              : 'The path or the body is not encoded properly.',
          ];
  response.status(status).json(refusal(code, message));
};
