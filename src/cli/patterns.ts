import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { cannotOpen } from '../runtime/local-files.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { versionNumber } from './graphs.js';
import { sayTable, type Outcome } from './output.js';

type Pattern = string[][];

const SCORE = graphql(`
  query ($graph: String!, $number: Int!, $patterns: [[[String!]!]!]) {
    graph(name: $graph) {
      version(number: $number) {
        patternScore(patterns: $patterns) {
          patterns
          matched
          matches
          hIndex
          i10
          i100
        }
      }
    }
  }
`);

export async function scorePatterns(
  client: Client,
  graph: string,
  paths: string[],
  { version }: { version?: number },
): Promise<Outcome> {
  const sets: [string, Pattern[] | undefined][] = await Promise.all(
    paths.map(async (path) => [path, await patternsIn(path)]),
  );
  if (sets.length > 1) sets.push(['all', sets.flatMap(([, patterns]) => patterns!)]);
  if (sets.length === 0) sets.push(['drawn from the ontology', undefined]);
  const number = await versionNumber(client, graph, version);
  const scores = [];
  for (const [set, patterns] of sets)
    scores.push({ set, ...(await client.request(SCORE, { graph, number, patterns })).graph!.version!.patternScore });
  sayTable(scores);
  return { data: scores };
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
