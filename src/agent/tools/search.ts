import { z } from 'zod';
import { graphql } from '../../client/graphql.js';
import { FACT, fact, factOf } from '../facts.js';
import { clip, counted, defineTool, graphName, sentences, summary, versionNumber } from '../tool.js';
import { publishedVersion, requireVersion } from '../versions.js';

const SEARCH = graphql(
  `
    query Search(
      $graph: String!
      $version: Int!
      $name: String
      $type: String
      $predicate: String
      $after: String
      $quotes: Int = 1
    ) {
      graph(name: $graph) {
        version(number: $version) {
          entities(first: 10, after: $after, search: $name, type: $type) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              label
              iri
              aliases
              types {
                label
              }
              triples(first: 40, direction: BOTH, predicate: $predicate) {
                totalCount
                nodes {
                  ...Fact
                }
              }
            }
          }
        }
      }
    }
  `,
  [FACT],
);

/** The facts are shared out among the entities of a page. */
const SHOWN = { facts: 40, names: 5 };

export const search = defineTool({
  name: 'search',
  title: 'Search for entities',
  description:
    'Finds entities in a knowledge graph by name, and lists their facts with source sentences. Use it to learn how the graph names things and what it knows about them. It matches names, not questions: for a question, use `ask`.',
  input: z.strictObject({
    graph: graphName,
    name: z.string().optional().describe('A name or part of one, in any letter case. Leave it out to browse.'),
    type: z.string().optional().describe('Only entities of this type, such as "person".'),
    predicate: z.string().optional().describe('Only facts with this predicate, as an earlier result wrote it.'),
    after: z.string().optional().describe('`next` of the last result, for the following page.'),
    version: versionNumber,
  }),
  output: z.object({
    summary,
    entities: z
      .array(
        z.object({
          label: z.string(),
          iri: z.string().describe('Tells namesakes apart in the other tools.'),
          aliases: z.array(z.string()),
          types: z.array(z.string()),
          totalFacts: z.int(),
          facts: z.array(fact),
        }),
      )
      .describe('The closest first.'),
    next: z.string().optional(),
    version: z.int(),
  }),
  async run(api, input) {
    const version = input.version ?? (await publishedVersion(api, input.graph));
    const { graph } = await api.request(SEARCH, { ...input, version });
    const { nodes, totalCount, pageInfo } = requireVersion(graph, input.graph).entities;
    const share = Math.floor(SHOWN.facts / nodes.length);
    return {
      summary: sentences(
        totalCount === 0
          ? 'NOTHING FOUND: try a shorter part of the name, or no type.'
          : `Found ${counted(totalCount, 'entity', 'entities')}. These are stored facts, and no verified answer to a question.`,
        pageInfo.hasNextPage && 'Give `next` as `after` for more.',
        nodes.some(({ triples }) => triples.totalCount > share) &&
          'Not all facts are shown, so do not count them. Give a fuller name or a predicate, or use `ask`.',
      ),
      entities: nodes.map(({ label, iri, aliases, types, triples }) => ({
        label: clip(label),
        iri: clip(iri, 2000),
        aliases: aliases.slice(0, SHOWN.names).map((alias) => clip(alias)),
        types: types.slice(0, SHOWN.names).map((type) => clip(type.label)),
        totalFacts: triples.totalCount,
        facts: triples.nodes.slice(0, share).map(factOf),
      })),
      ...(pageInfo.hasNextPage && { next: pageInfo.endCursor! }),
      version,
    };
  },
});
