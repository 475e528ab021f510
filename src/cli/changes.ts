import { quoted } from '../runtime/user-error.js';
import type { Client } from '../client/client.js';
import { digestOf, type LocalFile } from './files.js';

interface Stored {
  name: string;
  digest: string;
  isComplete: boolean;
}

const SOURCES = `query ($graph: String!, $after: String) { graph(name: $graph) { head {
  sources(first: 1000, after: $after) { nodes { name digest isComplete } pageInfo { hasNextPage endCursor } } } } }`;

async function sourcesOf(client: Client, graph: string): Promise<Stored[]> {
  const stored: Stored[] = [];
  for (let after: string | undefined; ;) {
    const data = await client.request<{
      graph: { head: { sources: { nodes: Stored[]; pageInfo: { hasNextPage: boolean; endCursor: string } } } };
    }>(SOURCES, { graph, after });
    const { nodes, pageInfo } = data.graph.head.sources;
    stored.push(...nodes);
    if (!pageInfo.hasNextPage) return stored;
    after = pageInfo.endCursor;
  }
}

/** What makes a graph's sources the same as some files: those to send, and the names to remove. */
export async function changesToMirror(
  client: Client,
  graph: string,
  files: LocalFile[],
): Promise<{ send: LocalFile[]; remove: string[] }> {
  const stored = new Map((await sourcesOf(client, graph)).map((source) => [source.name, source]));
  const send: LocalFile[] = [];
  let added = 0;
  for (const file of files) {
    const known = stored.get(file.name);
    stored.delete(file.name);
    added += Number(!known);
    if (!known?.isComplete || known.digest !== (await digestOf(file))) send.push(file);
  }
  const remove = [...stored.keys()];
  for (const name of remove) console.log(`Removing ${quoted(name)}.`);
  console.log(
    `New: ${added}. Changed: ${send.length - added}. Removed: ${remove.length}. Unchanged: ${files.length - send.length}.`,
  );
  return { send, remove };
}
