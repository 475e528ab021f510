import { z } from 'zod';
import { graphql } from '../../client/graphql.js';
import { counted, defineTool, sentences, summary } from '../tool.js';

const GRAPHS = graphql(`
  query Graphs($after: String) {
    viewer {
      grants {
        graph
        role
      }
    }
    graphs(first: 100, after: $after) {
      totalCount
      pageInfo {
        hasNextPage
        endCursor
      }
      nodes {
        name
        published {
          number
          consistency {
            triples
          }
        }
      }
    }
  }
`);

export const listGraphs = defineTool({
  name: 'list_graphs',
  title: 'List the graphs',
  description:
    'Lists the knowledge graphs that this key may read, and its roles. Call it first when you do not know the name of a graph.',
  input: z.strictObject({
    after: z.string().optional().describe('`next` of the last result, for the following page.'),
  }),
  output: z.object({
    summary,
    graphs: z.array(z.object({ name: z.string(), version: z.int(), facts: z.int() })),
    next: z.string().optional(),
    roles: z
      .array(z.object({ graph: z.string().describe('"*" is every graph.'), role: z.string() }))
      .describe('A READER reads, an EDITOR also adds documents, and an ADMIN also creates the graph.'),
  }),
  async run(api, input) {
    const { viewer, graphs } = await api.request(GRAPHS, input);
    const { nodes, totalCount, pageInfo } = graphs;
    return {
      summary: sentences(
        `This key may read ${counted(totalCount, 'graph')}.`,
        pageInfo.hasNextPage && 'Give `next` as `after` for more.',
      ),
      graphs: nodes.map(({ name, published }) => ({
        name,
        version: published.number,
        facts: published.consistency.triples,
      })),
      ...(pageInfo.hasNextPage && { next: pageInfo.endCursor! }),
      roles: viewer.grants,
    };
  },
});
