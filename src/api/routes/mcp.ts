import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import express, { Router } from 'express';
import { execute, type DocumentNode, type ExecutionArgs, type ExecutionResult } from 'graphql';
import type { Api } from '../../agent/tool.js';
import { dataOf } from '../../client/client.js';
import { MAX_MESSAGE_BYTES, mcpServer } from '../../mcp/server.js';
import { UserError } from '../../runtime/user-error.js';
import { contextOf, type Visit } from '../context.js';
import { presentResult } from '../errors.js';
import type { Door } from '../streams.js';
import { subscribeAs } from '../subscriptions.js';

/**
 * The public schema, with its guards, as the request's caller. A call back over HTTP would be charged a second time,
 * and under load be refused for the place that its own request holds.
 */
function apiOf({ application, schema, authenticate, load }: Door, visit: Visit & { release(): void }): Api {
  const argsOf = (document: DocumentNode, variables: unknown): ExecutionArgs => ({
    schema,
    document,
    variableValues: variables as Record<string, unknown>,
    contextValue: contextOf(application, visit),
  });
  const read = <Data>(result: ExecutionResult): Data => dataOf(result) as Data;
  return {
    request: async (operation, variables) =>
      read(presentResult(await execute(argsOf(operation, variables)), visit.requestId)),
    async *subscribe(operation, variables, signal) {
      // From here on it counts as a subscription, so a long build holds no place and delays no shutdown.
      const results = await subscribeAs(argsOf(operation, variables), authenticate, load).finally(visit.release);
      if (!(Symbol.asyncIterator in results)) return yield read(results);
      const end = (): void => void results.return?.();
      if (signal.aborted) return end();
      signal.addEventListener('abort', end);
      for await (const result of results) yield read(result);
    },
  };
}

/** The Model Context Protocol over Streamable HTTP, with no sessions. The requests have been admitted. */
export const mcpRoutes = (door: Door): Router =>
  Router().all('/mcp', express.json({ limit: MAX_MESSAGE_BYTES }), async (request, response) => {
    // A batch would pass many calls for the price of one.
    if (Array.isArray(request.body)) throw new UserError('BAD_USER_INPUT', 'Send one MCP message in each request.');
    const api = apiOf(door, response.locals as Visit & { release(): void });
    // The tools never change, so a stream of such changes would only hold a place.
    const handler = createMcpHandler(() => mcpServer(api), { maxSubscriptions: 0 });
    await toNodeHandler(handler)(request, response, request.body);
  });
