import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import type { Settings } from '../runtime/settings.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { Client } from '../client/client.js';
import { cannotOpen } from './files.js';

type Pattern = string[][];

const SCORES = ['patterns', 'matched', 'matches', 'hIndex', 'i10', 'i100'];

export async function scorePatterns(
  settings: Settings,
  graph: string,
  paths: string[],
  { version }: { version?: number },
): Promise<void> {
  const client = new Client(settings);
  const query = `query ($graph: String!, $patterns: [[[String!]!]!]) { graph(name: $graph) {
    at: ${version === undefined ? 'published' : `version(number: ${version})`} { patternScore(patterns: $patterns) { ${SCORES.join(' ')} } } } }`;
  const sets: [string, Pattern[] | undefined][] = await Promise.all(
    paths.map(async (path) => [path, await patternsIn(path)]),
  );
  if (sets.length > 1) sets.push(['all', sets.flatMap(([, patterns]) => patterns!)]);
  if (sets.length === 0) sets.push(['drawn from the ontology', undefined]);
  const table: Record<string, object> = {};
  for (const [name, patterns] of sets) {
    const data = await client.request<{ graph: { at: { patternScore: object } | null } | null }>(query, {
      graph,
      patterns,
    });
    if (!data.graph?.at)
      throw new UserError(
        'GRAPH_NOT_FOUND',
        `There is no ${data.graph ? `version ${version} of the ` : ''}graph ${quoted(graph)}.`,
      );
    table[name] = data.graph.at.patternScore;
  }
  console.table(table);
}

async function patternsIn(path: string): Promise<Pattern[]> {
  const text = await readFile(path)
    .then((bytes) => new TextDecoder().decode(path.endsWith('.gz') ? gunzipSync(bytes) : bytes))
    .catch((error) => Promise.reject(cannotOpen(path, error)));
  return text.split('\n').flatMap((line, at) => {
    try {
      return line.trim() ? [[...(JSON.parse(line) as { triples: Pattern }).triples]] : [];
    } catch {
      throw new UserError(
        'BAD_USER_INPUT',
        `Line ${at + 1} of ${quoted(path)} is no pattern. Write {"triples": [["?a", "P39", "?b"]]}.`,
      );
    }
  });
}
