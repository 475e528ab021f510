import assert from 'node:assert/strict';
import { request as forward } from 'node:http';
import { pipeline } from 'node:stream';
import { composeServices } from '@apollo/composition';
import { ApolloGateway, RemoteGraphQLDataSource } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { startStandaloneServer } from '@apollo/server/standalone';
import { createClient } from 'graphql-sse';
import { VOUCHGRAPH } from '../src/compose.js';
import { listen } from '../src/listen.js';

/** A client with one key, or none. */
export function caller(url, key?) {
  const headers = key ? { authorization: `Bearer ${key}` } : {};
  const send = async (query, variables = {}) => {
    const body = JSON.stringify({ query, variables });
    const options = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body };
    return (await fetch(url, options)).json();
  };
  return {
    send,
    async data(query, variables = {}) {
      const { data, errors } = await send(query, variables);
      assert.equal(errors, undefined);
      return data;
    },
    async *subscribe(query, variables = {}) {
      const client = createClient({ url, headers, retryAttempts: 0 });
      try {
        yield* client.iterate({ query, variables });
      } finally {
        client.dispose();
      }
    },
  };
}

/** Stands between a gateway and a subgraph, and keeps the Authorization header of each request. */
export async function startRecorder(target) {
  const requests = [];
  const server = await listen((request, response) => {
    const { method, headers } = request;
    requests.push(headers.authorization);
    const onward = forward(new URL(request.url, target), { method, headers, agent: false }, (reply) => {
      response.writeHead(reply.statusCode, { ...reply.headers, connection: 'close' }).flushHeaders();
      pipeline(reply, response, () => {});
    });
    request.pipe(onward).on('error', () => response.destroy());
  });
  return { ...server, requests };
}

export async function startApolloGateway(subgraphs) {
  // Otherwise the gateway asks cloud metadata services about the machine, and reports to Apollo.
  process.env.APOLLO_TELEMETRY_DISABLED = 'true';
  const { supergraphSdl, errors } = composeServices(subgraphs);
  assert.equal(errors, undefined);
  const buildService = ({ name, url }) =>
    new RemoteGraphQLDataSource({
      url,
      willSendRequest({ request, context: { authorization } }) {
        if (name === VOUCHGRAPH && authorization) request.http.headers.set('authorization', authorization);
      },
    });
  const server = new ApolloServer({
    gateway: new ApolloGateway({ supergraphSdl, buildService }),
    stopOnTerminationSignals: false,
    plugins: [
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  const { url } = await startStandaloneServer(server, {
    listen: { host: '127.0.0.1', port: 0 },
    context: async ({ req }) => ({ authorization: req.headers.authorization }),
  });
  return { url, close: () => server.stop() };
}
