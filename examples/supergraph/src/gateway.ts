import { createGatewayRuntime } from '@graphql-hive/gateway-runtime';
import { VOUCHGRAPH } from './compose.js';
import { listen, type Listening } from './listen.js';

const UNAVAILABLE = { message: 'A subgraph does not answer. Try again.', extensions: { code: 'UNAVAILABLE' } };

const fetchSubgraph: typeof fetch = async (url, options) => {
  // Hive would say "Unexpected error.", and log the request with the questions and documents in it.
  const response = await fetch(url, options).catch(() => Response.json({ errors: [UNAVAILABLE] }, { status: 503 }));
  if (!response.headers.get('content-type')?.startsWith('text/event-stream')) return response;
  // Hive decodes each chunk of a stream by itself, so a chunk must not end inside a character.
  return new Response(
    response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new TextEncoderStream()),
    response,
  );
};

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
    fetchAPI: { fetch: fetchSubgraph },
    // The notes need no key, so another site's form could otherwise add one.
    csrfPrevention: { requestHeaders: ['authorization'] },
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
