import type { Client } from '../client/client.js';
import { TRIPLE_COPY } from '../client/fragments.js';
import { graphql, type VariablesOf } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { inWords } from '../runtime/wording.js';
import { followBuild } from './follow-build.js';
import { found } from './graphs.js';
import { say, sayRest, type Outcome } from './output.js';

const STATE = graphql(
  `
    fragment CorrectionState on GraphCorrectionState {
      triples {
        ...Copy
      }
      entities {
        iri
        label
        types
      }
    }
  `,
  [TRIPLE_COPY],
);

const CORRECTIONS = graphql(
  `
    query ($graph: String!, $filter: GraphCorrectionFilter, $after: String) {
      graph(name: $graph) {
        corrections(first: 200, filter: $filter, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            version
            createdAt
            action
            status
            decidedBy
            actor
            summary
            reason
            reversal {
              actor
              reason
            }
            before {
              ...CorrectionState
            }
            after {
              ...CorrectionState
            }
          }
        }
      }
    }
  `,
  [STATE],
);

const REVERT = graphql(`
  mutation ($input: RevertCorrectionsInput!) {
    revertCorrections(input: $input) {
      id
    }
  }
`);

type Options = NonNullable<VariablesOf<typeof CORRECTIONS>['filter']> & { limit: number; json?: boolean };

export async function listCorrections(client: Client, graph: string, options: Options): Promise<Outcome> {
  const { limit, json, ...filter } = options;
  let totalCount = 0;
  const nodes = await allNodes(async (after) => {
    const { corrections } = found(await client.request(CORRECTIONS, { graph, filter, after }), graph);
    ({ totalCount } = corrections);
    return corrections;
  }, limit);
  if (totalCount === 0) say('There are no such corrections.');
  for (const { id, version, status, decidedBy, actor, summary, reason, reversal } of nodes) {
    say(summary ?? 'Its source was erased.');
    say(
      `  version ${version}, ${inWords(status)}, by the ${inWords(decidedBy)} ${actor}${reason ? `: ${reason}` : ''}`,
    );
    if (reversal) say(`  reverted by ${reversal.actor}: ${reversal.reason}`);
    say(`  ${id}`);
  }
  sayRest(nodes.length, totalCount);
  return { data: { totalCount, nodes } };
}

export async function revert(
  client: Client,
  ids: string[],
  { reason, dryRun }: { reason: string; dryRun?: boolean },
): Promise<Outcome> {
  const { revertCorrections } = await client.request(REVERT, { input: { ids, reason, dryRun } });
  return followBuild(client, revertCorrections.id);
}
