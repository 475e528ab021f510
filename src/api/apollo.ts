import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { GraphQLError, GraphQLSchema } from 'graphql';
import { compilingExecutor } from './compiled.js';
import type { Context } from './context.js';
import { presentError } from './errors.js';

/** `formatError` is not told its request. */
const requestIds = new WeakMap<GraphQLError, string>();

const NOTE_REQUESTS: ApolloServerPlugin<Context> = {
  requestDidStart: async () => ({
    async didEncounterErrors({ errors, contextValue }) {
      for (const error of errors) requestIds.set(error, contextValue.requestId);
    },
  }),
};

export async function startApollo(schema: GraphQLSchema): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    // The only place where Apollo takes another executor.
    gateway: {
      onSchemaLoadOrUpdate: (notify) => (notify({ apiSchema: schema, coreSupergraphSdl: '' }), () => {}),
      load: async () => ({ executor: compilingExecutor(schema) }),
      stop: async () => {},
    },
    introspection: true,
    stopOnTerminationSignals: false,
    // A request needs the key in a header, which no other site's form can send.
    csrfPrevention: false,
    // An operation that came by its hash alone would pass the limits unread, and the cache would be shared by all callers.
    persistedQueries: false,
    formatError: (formatted, error) => {
      const presented = presentError(error, requestIds.get(error as GraphQLError)).toJSON();
      return presented.path ? presented : { ...presented, extensions: { code: formatted.extensions?.code } };
    },
    // The first two cost a third of the throughput, and the next three would contact Apollo.
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      NOTE_REQUESTS,
    ],
  });
  await apollo.start();
  return apollo;
}
