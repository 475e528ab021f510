import { graphql } from '../client/graphql.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Api } from './tool.js';

const PUBLISHED = graphql(`
  query Published($graph: String!) {
    graph(name: $graph) {
      published {
        number
      }
    }
  }
`);

/** The API gives null for a graph that does not exist, and a model needs the reason. */
export function requireGraph<Graph>(found: Graph | null, name: string): Graph {
  if (found) return found;
  throw new UserError('GRAPH_NOT_FOUND', `There is no graph ${quoted(name)}. Give a name from list_graphs.`);
}

export function requireVersion<Version>(found: { version: Version | null } | null, name: string): Version {
  const { version } = requireGraph(found, name);
  if (version) return version;
  throw new UserError('VERSION_NOT_FOUND', 'This key can read no such version. Leave it out for the published one.');
}

export const publishedVersion = async (api: Api, graph: string): Promise<number> =>
  requireGraph((await api.request(PUBLISHED, { graph })).graph, graph).published.number;
