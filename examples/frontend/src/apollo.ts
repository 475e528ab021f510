import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from '@apollo/client';
import { print } from 'graphql';
import { createClient } from 'graphql-sse';
import { Observable } from 'rxjs';

// Its own retries would start from the first event again. Those in refinement.ts go on from the last.
const events = createClient({ url: '/graphql', retryAttempts: 0 });

const eventLink = new ApolloLink(
  ({ query, variables }) =>
    new Observable((observer) => events.subscribe({ query: print(query), variables }, observer)),
);

export const client = new ApolloClient({
  link: ApolloLink.split(({ operationType }) => operationType === 'subscription', eventLink, new HttpLink()),
  cache: new InMemoryCache({ possibleTypes: { GraphTerm: ['GraphEntity', 'GraphLiteral'] } }),
});
