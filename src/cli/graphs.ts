import type { Client } from '../client/client.js';
import { graphql, type ResultOf } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { say, sayTable, when, type Outcome } from './output.js';

const GRAPHS = graphql(`
  query ($after: String) {
    graphs(first: 1000, after: $after) {
      nodes {
        name
        review
        published {
          number
          createdAt
          consistency {
            triples
            validTriples
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const VERSION = graphql(`
  query ($graph: String!, $number: Int!) {
    graph(name: $graph) {
      published {
        number
      }
      version(number: $number) {
        number
      }
    }
  }
`);

const SOURCES = graphql(`
  query ($graph: String!, $after: String) {
    graph(name: $graph) {
      head {
        sources(first: 1000, after: $after) {
          nodes {
            name
            mediaType
            digest
            isComplete
            hasOmissions
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

const DELETE = graphql(`
  mutation ($graph: String!) {
    deleteGraph(name: $graph)
  }
`);

type Source = NonNullable<ResultOf<typeof SOURCES>['graph']>['head']['sources']['nodes'][number];

/** The API gives null for a name that it does not know. */
export function found<Graph>({ graph }: { graph: Graph | null }, name: string): Graph {
  if (graph) return graph;
  throw new UserError('GRAPH_NOT_FOUND', `There is no graph called ${quoted(name)}.`);
}

/** That of the published version, if none is given. */
export async function versionNumber(client: Client, graph: string, number?: number): Promise<number> {
  const { published, version } = found(await client.request(VERSION, { graph, number: number ?? 0 }), graph);
  if (number === undefined || version) return number ?? published.number;
  throw new UserError('VERSION_NOT_FOUND', `The graph ${quoted(graph)} has no version ${number}.`);
}

export const graphsOf = (client: Client): Promise<ResultOf<typeof GRAPHS>['graphs']['nodes']> =>
  allNodes(async (after) => (await client.request(GRAPHS, { after })).graphs);

export const sourcesOf = (client: Client, graph: string): Promise<Source[]> =>
  allNodes(async (after) => found(await client.request(SOURCES, { graph, after }), graph).head.sources);

export async function listGraphs(client: Client): Promise<Outcome> {
  const graphs = await graphsOf(client);
  const rows = graphs.map(({ name, published: { number, createdAt, consistency } }) => ({
    graph: name,
    version: number,
    triples: consistency.triples,
    valid: consistency.validTriples,
    made: when(createdAt),
  }));
  sayTable(rows, 'There are no graphs that this key may read.');
  return { data: graphs };
}

export async function listSources(client: Client, graph: string): Promise<Outcome> {
  const sources = await sourcesOf(client, graph);
  const rows = sources.map(({ name, isComplete, hasOmissions }) => ({
    source: name,
    read: isComplete && !hasOmissions ? 'in full' : 'in part',
  }));
  sayTable(rows, 'The graph has no sources.');
  return { data: sources };
}

export async function deleteGraph(client: Client, graph: string): Promise<Outcome> {
  found({ graph: (await client.request(DELETE, { graph })).deleteGraph }, graph);
  say(`Deleted the graph ${quoted(graph)}.`);
  return { data: { deleted: graph } };
}
