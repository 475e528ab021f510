import { z } from 'zod';
import { graphql } from '../../client/graphql.js';
import { UserError } from '../../runtime/user-error.js';
import { FACT, fact, factOf } from '../facts.js';
import { clip, counted, defineTool, graphName, sentences, summary, versionNumber } from '../tool.js';
import { MAX_REASON } from '../verdicts.js';
import { publishedVersion, requireVersion } from '../versions.js';

const EXPLAIN = graphql(
  `
    query Explain($graph: String!, $version: Int!, $filter: TripleFilter!, $history: Boolean!, $quotes: Int = 5) {
      graph(name: $graph) {
        version(number: $version) {
          triples(first: 5, filter: $filter) {
            totalCount
            nodes {
              ...Fact
              allQuotes: evidence(first: 1) {
                totalCount
              }
              violations {
                message
              }
              corrections @include(if: $history) {
                action
                summary
                reason
                decidedBy
                actor
                version
              }
            }
          }
        }
      }
    }
  `,
  [FACT],
);

const MAX_CORRECTIONS = 10;

export const explainFact = defineTool({
  name: 'explain_fact',
  title: 'Explain a fact',
  description:
    'Says why a knowledge graph holds a fact: the sentences that state it, the rules of the ontology that it breaks, and, for editors, each repair or edit made to it. Name the fact as another tool wrote it.',
  input: z.strictObject({
    graph: graphName,
    subject: z.string().min(1).describe('A label or an IRI.'),
    predicate: z.string().optional().describe('Leave it out for any.'),
    object: z.string().optional().describe('Leave it out for any.'),
    version: versionNumber,
  }),
  output: z.object({
    summary,
    facts: z.array(
      fact.extend({
        totalQuotes: z.int(),
        violations: z.array(z.string()).describe('A fact that breaks a rule deserves less trust.'),
        corrections: z
          .array(
            z.object({
              action: z.string(),
              summary: z.string().nullable(),
              reason: z.string().nullable(),
              decidedBy: z.enum(['RULE', 'MODEL', 'PERSON']),
              actor: z.string(),
              version: z.int(),
            }),
          )
          .optional()
          .describe(`The last ${MAX_CORRECTIONS}. Absent when the key may not see them.`),
      }),
    ),
    version: z.int(),
  }),
  async run(api, { graph, version: given, ...filter }) {
    const version = given ?? (await publishedVersion(api, graph));
    const variables = { graph, version, filter };
    // The API decides who sees the history.
    const found = await api.request(EXPLAIN, { ...variables, history: true }).catch((error: unknown) => {
      if (!(error instanceof UserError && error.code === 'FORBIDDEN')) throw error;
      return api.request(EXPLAIN, { ...variables, history: false });
    });
    const { nodes, totalCount } = requireVersion(found.graph, graph).triples;
    return {
      summary: sentences(
        totalCount === 0
          ? 'NO SUCH FACT under these words, which does not make it false. Use `search` for the labels and the direction that the graph has.'
          : `Found ${counted(totalCount, 'fact')}.`,
        totalCount > nodes.length && `Only ${nodes.length} are shown: give the predicate and the object.`,
        nodes.some(({ violations }) => violations.length > 0) && 'Mind `violations`.',
        nodes.some(({ corrections }) => !corrections) &&
          'Repairs and edits are hidden, since they need the role EDITOR.',
      ),
      facts: nodes.map((triple) => ({
        ...factOf(triple),
        totalQuotes: triple.allQuotes.totalCount,
        violations: triple.violations.map(({ message }) => clip(message, MAX_REASON)),
        corrections: triple.corrections?.slice(-MAX_CORRECTIONS).map((correction) => ({
          ...correction,
          summary: correction.summary && clip(correction.summary, MAX_REASON),
          reason: correction.reason && clip(correction.reason, MAX_REASON),
        })),
      })),
      version,
    };
  },
});
