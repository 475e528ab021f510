import type { Client } from '../client/client.js';
import { graphql, type VariablesOf } from '../client/graphql.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { found } from './graphs.js';

const IS_BUILT_IN = graphql(`
  query ($graph: String!, $name: BuiltInOntology!) {
    graph(name: $graph) {
      head {
        ontology {
          isBuiltIn(name: $name)
        }
      }
    }
  }
`);

type BuiltIn = VariablesOf<typeof IS_BUILT_IN>['name'];

const BUILT_IN = /^(?:general|none|schema[._-]?org)$/i;

export function builtInAmong(ontologies: string[]): BuiltIn | undefined {
  const name = ontologies.find((one) => BUILT_IN.test(one));
  if (name && ontologies.length > 1)
    throw new UserError(
      'BAD_USER_INPUT',
      `The ontology ${quoted(name)} cannot be joined with another. Give it alone, or only files.`,
    );
  return name?.toUpperCase().replace(/[._-]?ORG$/, '_ORG') as BuiltIn | undefined;
}

/** A script may name the graph's own ontology at every build. */
export async function requireOntology(client: Client, graph: string, name: BuiltIn): Promise<void> {
  if (found(await client.request(IS_BUILT_IN, { graph, name }), graph).head.ontology.isBuiltIn) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `The graph ${quoted(graph)} has another ontology, and only a file can replace it. Leave out --ontology, or build a new graph.`,
  );
}
