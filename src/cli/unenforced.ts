import { groupBy } from '../runtime/collections.js';
import type { Client } from '../client/client.js';

interface Page {
  totalCount: number;
  nodes: { kind: string; message: string }[];
}

const QUERY = `query ($graph: String!) { graph(name: $graph) { head { ontology {
  unenforcedAxioms(first: 1000) { totalCount nodes { kind message } } } } } }`;

const LISTED = 10;

/** Tells what of a new ontology no rule checks. */
export async function printUnenforced(client: Client, graph: string): Promise<void> {
  const data = await client.request<{ graph: { head: { ontology: { unenforcedAxioms: Page } } } }>(QUERY, { graph });
  const { totalCount, nodes } = data.graph.head.ontology.unenforcedAxioms;
  const shown = nodes.filter(({ kind }) => totalCount <= LISTED || kind === 'owl:imports');
  for (const { message } of shown) console.error(message);
  if (totalCount === shown.length) return;
  const kinds = [...groupBy(nodes.slice(shown.length), ({ kind }) => kind).keys()].join(', ');
  console.error(
    `${totalCount - shown.length} axioms are not enforced, among them ${kinds}. The ontology's field unenforcedAxioms lists each.`,
  );
}
