import type { Client } from '../client/client.js';
import { graphql } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { UserError } from '../runtime/user-error.js';
import { inWords } from '../runtime/wording.js';
import { followBuild } from './follow-build.js';
import { found } from './graphs.js';
import { say, sayTable, when, type Outcome } from './output.js';

const BUILDS = graphql(`
  query ($graph: String!, $after: String) {
    graph(name: $graph) {
      builds(after: $after) {
        nodes {
          id
          status
          createdAt
          actor
          dryRun
          version {
            number
          }
          usage {
            promptTokens
            completionTokens
          }
          problems(first: 1) {
            totalCount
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

const STATUS = graphql(`
  query ($id: ID!) {
    graphBuild(id: $id) {
      status
    }
  }
`);

const RESUME = graphql(`
  mutation ($input: ResumeGraphBuildInput!) {
    resumeGraphBuild(input: $input) {
      id
    }
  }
`);

const RETRY = graphql(`
  mutation ($id: ID!) {
    retryGraphBuild(id: $id) {
      id
    }
  }
`);

const CANCEL = graphql(`
  mutation ($id: ID!) {
    cancelGraphBuild(id: $id) {
      id
      status
    }
  }
`);

export async function listBuilds(client: Client, graph: string, { limit }: { limit: number }): Promise<Outcome> {
  const builds = await allNodes(
    async (after) => found(await client.request(BUILDS, { graph, after }), graph).builds,
    limit,
  );
  const rows = builds.map(({ id, status, createdAt, actor, dryRun, version, usage, problems }) => ({
    id,
    status: inWords(status),
    version: dryRun ? 'dry run' : version?.number,
    problems: problems.totalCount,
    tokens: usage.promptTokens + usage.completionTokens,
    started: when(createdAt),
    by: actor,
  }));
  sayTable(rows, 'The graph has had no builds.');
  return { data: builds };
}

/** An interrupted build goes on by itself, and may have ended since. It needs only to be followed. */
export async function resume(client: Client, id: string, { budget }: { budget?: number }): Promise<Outcome> {
  const { graphBuild } = await client.request(STATUS, { id });
  if (!graphBuild || graphBuild.status === 'PAUSED' || budget !== undefined)
    await client.request(RESUME, { input: { id, tokenBudget: budget } });
  return followBuild(client, id);
}

export const retry = async (client: Client, id: string): Promise<Outcome> =>
  followBuild(client, (await client.request(RETRY, { id })).retryGraphBuild.id);

export async function cancel(client: Client, id: string): Promise<Outcome> {
  const { cancelGraphBuild: build } = await client.request(CANCEL, { id });
  if (build.status !== 'CANCELLED')
    throw new UserError('BAD_USER_INPUT', `The build has already ${inWords(build.status)}, and stays as it is.`);
  say('The build is cancelled.');
  return { data: build };
}
