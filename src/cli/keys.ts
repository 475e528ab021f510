import type { Client } from '../client/client.js';
import { graphql, type FragmentOf } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { inWords } from '../runtime/wording.js';
import { say, sayTable, warn, when, type Outcome } from './output.js';

const KEY = graphql(`
  fragment Key on ApiKey {
    name
    grants {
      graph
      role
    }
    createdAt
    createdBy
    expiresAt
    revokedAt
    dailyTokens
  }
`);

const KEYS = graphql(
  `
    query ($after: String) {
      apiKeys(first: 1000, after: $after) {
        nodes {
          ...Key
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `,
  [KEY],
);

const CREATE = graphql(
  `
    mutation ($input: CreateApiKeyInput!) {
      createApiKey(input: $input) {
        secret
        key {
          ...Key
        }
      }
    }
  `,
  [KEY],
);

const REVOKE = graphql(
  `
    mutation ($name: String!) {
      revokeApiKey(name: $name) {
        ...Key
      }
    }
  `,
  [KEY],
);

interface Options {
  reader?: string[];
  editor?: string[];
  admin?: string[];
  expires?: string;
  dailyTokens?: number;
}

function stateOf({ revokedAt, expiresAt }: FragmentOf<typeof KEY>): string {
  if (revokedAt) return `revoked ${when(revokedAt)}`;
  if (!expiresAt) return 'active';
  return `${new Date(expiresAt) > new Date() ? 'active until' : 'expired'} ${when(expiresAt)}`;
}

export async function listKeys(client: Client): Promise<Outcome> {
  const keys = await allNodes(async (after) => (await client.request(KEYS, { after })).apiKeys);
  const rows = keys.map((key) => ({
    key: key.name,
    roles: key.grants.map(({ graph, role }) => `${inWords(role)} of ${graph}`).join(', '),
    made: when(key.createdAt),
    state: stateOf(key),
  }));
  sayTable(rows, 'There are no keys but the admin key. Make one with "vouchgraph keys create".');
  return { data: keys };
}

export async function createKey(client: Client, name: string, options: Options): Promise<Outcome> {
  const { reader = [], editor = [], admin = [], expires: expiresAt, dailyTokens } = options;
  const grants = (
    [
      ['READER', reader],
      ['EDITOR', editor],
      ['ADMIN', admin],
    ] as const
  ).flatMap(([role, graphs]) => graphs.map((graph) => ({ graph, role })));
  if (grants.length === 0)
    throw new UserError(
      'BAD_USER_INPUT',
      'A key needs a role. Give --reader, --editor or --admin, with a graph or "*".',
    );
  const { createApiKey: data } = await client.request(CREATE, { input: { name, grants, expiresAt, dailyTokens } });
  warn(`Created the key ${quoted(name)}. Its secret is shown this once.`);
  say(data.secret);
  return { data };
}

export async function revokeKey(client: Client, name: string): Promise<Outcome> {
  const { revokeApiKey: data } = await client.request(REVOKE, { name });
  say(`Revoked the key ${quoted(name)}.`);
  return { data };
}
