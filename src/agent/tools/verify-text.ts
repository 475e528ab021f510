import { z } from 'zod';
import { CLAIM } from '../../client/fragments.js';
import { graphql } from '../../client/graphql.js';
import { fact, factsAlong, PATH } from '../facts.js';
import { clip, defineTool, graphName, sentences, sourceNames, summary, versionNumber } from '../tool.js';
import { MAX_REASON } from '../verdicts.js';

const VERIFY = graphql(
  `
    query VerifyText($input: VerifyTextInput!, $quotes: Int = 1) {
      verifyText(input: $input) {
        claims {
          ...Claim
          paths {
            ...Path
          }
        }
      }
    }
  `,
  [CLAIM, PATH],
);

/** The gravest first. */
const STATUSES = ['CONTRADICTED', 'NOT_IN_GRAPH', 'UNCHECKED', 'SUPPORTED'] as const;

const SHOWN = { claims: 30, facts: 3, text: 400 };

export const verifyText = defineTool({
  name: 'verify_text',
  title: 'Verify a text',
  description:
    'Checks an English text against a knowledge graph, claim by claim. Use it on a draft before you send it, or on the reply of another model. The text is verified only if every claim is SUPPORTED: an UNCHECKED claim is not verified. Plain sentences that state one fact with full names are checked best.',
  input: z.strictObject({
    graph: graphName,
    text: z.string().min(1),
    question: z.string().optional().describe('The question that the text replies to, if any.'),
    sources: sourceNames,
    version: versionNumber,
  }),
  output: z.object({
    summary,
    verified: z.boolean().describe('The text has claims, and every one is SUPPORTED.'),
    claims: z
      .array(
        z.object({
          text: z.string(),
          status: z.enum(STATUSES),
          reason: z.string().optional(),
          evidence: z.array(fact).describe('What supports it, or what contradicts it.'),
        }),
      )
      .describe('The gravest first.'),
  }),
  async run(api, input) {
    const { claims } = (await api.request(VERIFY, { input })).verifyText;
    const groups = STATUSES.map((status) => claims.filter((claim) => claim.status === status));
    const verified = claims.length > 0 && claims.every(({ status }) => status === 'SUPPORTED');
    const tally = groups.flatMap((group) => (group.length > 0 ? `${group.length} ${group[0].status}` : []));
    return {
      summary: sentences(
        verified
          ? 'VERIFIED: the graph supports every claim. Where it matters, compare each with its `evidence`, since a near meaning can pass.'
          : `NOT VERIFIED: ${tally.join(', ') || 'no claim was found'}. Correct what is CONTRADICTED. What is NOT_IN_GRAPH or UNCHECKED has no support: leave it out, or say that it is unverified.`,
        claims.length > SHOWN.claims && `Only ${SHOWN.claims} of ${claims.length} claims are shown.`,
      ),
      verified,
      claims: groups
        .flat()
        .slice(0, SHOWN.claims)
        .map(({ text, status, reason, paths }) => ({
          text: clip(text, SHOWN.text),
          status,
          ...(reason && { reason: clip(reason, MAX_REASON) }),
          evidence: factsAlong(paths).slice(0, SHOWN.facts),
        })),
    };
  },
});
