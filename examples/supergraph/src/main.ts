import { compose, subgraphsAt } from './compose.js';
import { startGateway } from './gateway.js';
import { startNotes } from './notes.js';

const { env } = process;
// As for the command line, the server's address will do.
const vouchgraphUrl = (env.VOUCHGRAPH_URL || 'http://127.0.0.1:4000').replace(/^(\w+:\/\/[^/]+)\/?$/, '$1/graphql');
const port = env.GATEWAY_PORT || '4100';
const excludedTags = env.GATEWAY_EXCLUDE_TAGS?.match(/[^,\s]+/g) ?? [];

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

async function isServing(url: string): Promise<boolean> {
  try {
    return (await fetch(new URL('health', url), { signal: AbortSignal.timeout(10_000) })).ok;
  } catch {
    return false;
  }
}

// A mistyped tag would hide nothing, and nobody would notice.
const unknownTag = excludedTags.find((tag) => !['editor', 'admin'].includes(tag));
if (unknownTag) fail(`No field has the tag "${unknownTag}". GATEWAY_EXCLUDE_TAGS takes "editor" and "admin".`);

if (!(await isServing(vouchgraphUrl))) {
  fail(`No Vouchgraph answers at ${vouchgraphUrl}. Run "npm start" in the repository's root, or set VOUCHGRAPH_URL.`);
}

const notes = await startNotes();
const subgraphs = subgraphsAt(vouchgraphUrl, notes.url);
const gateway = await startGateway(compose(subgraphs, excludedTags), Number(port)).catch((error: Error) =>
  fail(`The gateway cannot listen (${error.message}). Set GATEWAY_PORT to a free port.`),
);

// Hive catches these signals and does not exit. The notes are in memory, so there is nothing to save.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

const query = '{ graph(name: "sample") { published { entity(label: "Bergen") { iri label notes { text } } } } }';
console.log(`Hive Gateway is serving ${gateway.url}, in front of ${vouchgraphUrl}`);
console.log('With a key of Vouchgraph in KEY, this reads from both subgraphs:\n');
console.log(
  `curl -s ${gateway.url} -H "Authorization: Bearer $KEY" -H 'Content-Type: application/json' -d '${JSON.stringify({ query })}'`,
);
