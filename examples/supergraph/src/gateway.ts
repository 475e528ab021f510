import { createGatewayRuntime } from '@graphql-hive/gateway-runtime';
import { VOUCHGRAPH } from './compose.js';
import { listen, type Listening } from './listen.js';

/** Hive Gateway. It holds no key, and keeps no response. */
export async function startGateway(supergraph: string, port = 0): Promise<Listening> {
  const gateway = createGatewayRuntime({
    supergraph,
    propagateHeaders: {
      // The key is Vouchgraph's, so no other subgraph gets to see it.
      fromClientToSubgraphs: ({ request, subgraphName }) =>
        subgraphName === VOUCHGRAPH ? { authorization: request.headers.get('authorization') } : {},
    },
    // By default, callers whose requests are equal share one reply, and Vouchgraph would count and log only one.
    transportEntries: { '*.http': { options: { deduplicateInflightRequests: false } } },
    // Both pages load from a CDN.
    graphiql: false,
    landingPage: false,
    cors: false,
    logging: 'warn',
  });
  const server = await listen(gateway, port);
  return {
    url: server.url,
    async close() {
      await server.close();
      await gateway.dispose();
    },
  };
}
