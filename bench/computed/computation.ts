import type { ServerReply } from '../../src/cli/eval/reply.js';
import type { Client } from '../../src/client/client.js';
import { graphql, type ResultOf } from '../../src/client/graphql.js';

const COMPUTATION = graphql(`
  query ($id: ID!) {
    graphAnswer(id: $id) {
      computation {
        reading
        sparql
        operands(first: 1) {
          totalCount
        }
      }
    }
  }
`);

type Computation = NonNullable<ResultOf<typeof COMPUTATION>['graphAnswer']>['computation'];

/** How a reply was computed, or null if it was not. */
export async function computationOf(client: Client, { id }: ServerReply): Promise<Computation> {
  return id ? (await client.request(COMPUTATION, { id })).graphAnswer!.computation : null;
}
