import type { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { UserError } from '../runtime/user-error.js';
import { followBuild } from './follow-build.js';
import { found, versionNumber } from './graphs.js';
import { say, sayTable, when, type Outcome } from './output.js';

const VERSIONS = graphql(`
  query ($graph: String!, $after: String) {
    graph(name: $graph) {
      versions(after: $after) {
        nodes {
          number
          createdAt
          restoredFrom
          contentHash
          consistency {
            triples
            validTriples
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const STATE = graphql(`
  fragment State on KnowledgeGraph {
    name
    review
    published {
      number
    }
    head {
      number
    }
  }
`);

const HEAD = graphql(
  `
    query ($graph: String!) {
      graph(name: $graph) {
        ...State
      }
    }
  `,
  [STATE],
);

const PUBLISH = graphql(
  `
    mutation ($input: GraphVersionInput!) {
      graph: publishGraphVersion(input: $input) {
        ...State
      }
    }
  `,
  [STATE],
);

const REVIEW = graphql(
  `
    mutation ($input: SetGraphReviewInput!) {
      graph: setGraphReview(input: $input) {
        ...State
      }
    }
  `,
  [STATE],
);

const DISCARD = graphql(
  `
    mutation ($input: DiscardGraphDraftsInput!) {
      graph: discardGraphDrafts(input: $input) {
        ...State
      }
    }
  `,
  [STATE],
);

const RESTORE = graphql(`
  mutation ($input: GraphVersionInput!) {
    restoreGraphVersion(input: $input) {
      id
    }
  }
`);

export async function listVersions(client: Client, graph: string, { limit }: { limit: number }): Promise<Outcome> {
  const published = await versionNumber(client, graph);
  const nodes = await allNodes(
    async (after) => found(await client.request(VERSIONS, { graph, after }), graph).versions,
    limit,
  );
  const versions = nodes.map((version) => ({
    ...version,
    state: version.number > published ? 'draft' : version.number === published ? 'published' : 'earlier',
  }));
  sayTable(
    versions.map(({ number, state, createdAt, restoredFrom, consistency }) => ({
      version: number,
      triples: consistency.triples,
      valid: consistency.validTriples,
      made: when(createdAt),
      state: restoredFrom === null ? state : `${state}, like version ${restoredFrom}`,
    })),
  );
  return { data: versions };
}

export async function publish(client: Client, graph: string, version?: number): Promise<Outcome> {
  const number = version ?? found(await client.request(HEAD, { graph }), graph).head.number;
  const { graph: data } = await client.request(PUBLISH, { input: { graph, number } });
  say(`Readers get version ${data.published.number}.`);
  return { data };
}

export async function drafts(
  client: Client,
  graph: string,
  action: 'on' | 'off' | 'discard',
  { yes = false },
): Promise<Outcome> {
  if (action === 'discard' && !yes)
    throw new UserError('BAD_USER_INPUT', 'Discarded drafts cannot be brought back. To go on, give --yes.');
  const { graph: data } = await (action === 'discard'
    ? client.request(DISCARD, { input: { graph } })
    : client.request(REVIEW, { input: { graph, review: action === 'on' } }));
  say(`New versions are ${data.review ? 'drafts until "vouchgraph publish"' : 'published at once'}.`);
  say(`Readers get version ${data.published.number}, and the newest is ${data.head.number}.`);
  return { data };
}

export async function rollBack(client: Client, graph: string, number: number, { dryRun = false }): Promise<Outcome> {
  const { restoreGraphVersion } = await client.request(RESTORE, { input: { graph, number, dryRun } });
  return followBuild(client, restoreGraphVersion.id);
}
