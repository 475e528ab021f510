import type { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { groupBy } from '../runtime/collections.js';
import { warn } from './output.js';

const UNENFORCED = graphql(`
  query ($graph: String!) {
    graph(name: $graph) {
      head {
        ontology {
          unenforcedAxioms(first: 1000) {
            totalCount
            nodes {
              kind
              message
            }
          }
        }
      }
    }
  }
`);

const LISTED = 10;

/** Tells what of a new ontology no rule checks. */
export async function printUnenforced(client: Client, graph: string): Promise<void> {
  const data = await client.request(UNENFORCED, { graph });
  const { totalCount, nodes } = data.graph!.head.ontology.unenforcedAxioms;
  const shown = nodes.filter(({ kind }) => totalCount <= LISTED || kind === 'owl:imports');
  for (const { message } of shown) warn(message);
  if (totalCount === shown.length) return;
  const kinds = [...groupBy(nodes.slice(shown.length), ({ kind }) => kind).keys()].join(', ');
  warn(
    `${totalCount - shown.length} axioms are not enforced, among them ${kinds}. The ontology's field unenforcedAxioms lists each.`,
  );
}
