import { createClient } from 'graphql-ws';
import WebSocket from 'ws';

let keys = 0;

export async function newKey(api, grants, more = {}) {
  const input = {
    name: `key-${++keys}`,
    grants: Object.entries(grants).map(([graph, role]) => ({ graph, role })),
    ...more,
  };
  return { name: input.name, ...(await api.mutate('createApiKey', input, 'secret')) };
}

/** Calls a server with one secret, or with none. */
export function as(api, secret?) {
  const authorization = secret ? `Bearer ${secret}` : '';
  const fetch = (path, options = {}) => api.fetch(path, { ...options, headers: { authorization, ...options.headers } });
  const post = (query, variables?, headers = {}) =>
    fetch('/graphql', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query, variables }),
    });
  const socket = () =>
    createClient({
      url: api.server.url.replace('http', 'ws'),
      webSocketImpl: WebSocket,
      connectionParams: { authorization },
      retryAttempts: 0,
    });
  return { fetch, post, socket, request: async (query, variables?) => (await post(query, variables)).json() };
}

export const codeOf = (result) => result.errors?.[0].extensions.code;

export async function allOf(results) {
  const all = [];
  for await (const result of results) all.push(result);
  return all;
}
