import { readFileSync } from 'node:fs';
import { composeSchemaContract, composeServices } from '@theguild/federation-composition';
import { parse, type DocumentNode } from 'graphql';
import { NOTES_SCHEMA } from './notes.js';

export interface Subgraph {
  name: string;
  url: string;
  typeDefs: DocumentNode;
}

export const VOUCHGRAPH = 'vouchgraph';

// Asking the server for its schema would take a key, and the gateway holds none.
const VOUCHGRAPH_SCHEMA = parse(readFileSync(new URL('../../../schema/subgraph.graphql', import.meta.url), 'utf8'));

export const subgraphsAt = (vouchgraphUrl: string, notesUrl: string): Subgraph[] => [
  { name: VOUCHGRAPH, url: vouchgraphUrl, typeDefs: VOUCHGRAPH_SCHEMA },
  { name: 'notes', url: notesUrl, typeDefs: NOTES_SCHEMA },
];

/** The supergraph's SDL. With tags to exclude it is a contract, which hides their fields and what only they reach. */
export function compose(subgraphs: Subgraph[], excludedTags: string[] = []): string {
  const result = excludedTags.length
    ? composeSchemaContract(subgraphs, { include: new Set(), exclude: new Set(excludedTags) })
    : composeServices(subgraphs);
  if (result.errors) {
    throw new Error(['The subgraphs do not compose:', ...result.errors.map(({ message }) => message)].join('\n'));
  }
  return result.supergraphSdl;
}
