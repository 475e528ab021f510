import { Alert, Badge, Button, Card, Code, CopyButton, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { refresh } from '../../remote/cache.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { Dialog, Opener } from '../../parts/form.js';
import { Grid, Paged } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { time } from '../../parts/words.js';
import { useGraph, type Role } from '../../shell/graph.js';

const KEYS = graphql(
  `
    query Keys($first: Int, $after: String) {
      apiKeys(first: $first, after: $after) {
        totalCount
        pageInfo {
          ...Page
        }
        nodes {
          name
          grants {
            graph
            role
          }
          createdAt
          expiresAt
          revokedAt
        }
      }
    }
  `,
  [PAGE],
);

const CREATE = graphql(`
  mutation CreateKey($input: CreateApiKeyInput!) {
    createApiKey(input: $input) {
      secret
      key {
        name
      }
    }
  }
`);
const REVOKE = graphql(`
  mutation RevokeKey($name: String!) {
    revokeApiKey(name: $name) {
      name
    }
  }
`);

const ROLES = [
  { value: 'READER', label: 'Reader: asks and reads what is published' },
  { value: 'EDITOR', label: 'Editor: also builds, edits and audits' },
  { value: 'ADMIN', label: 'Admin: also publishes, erases and deletes' },
];

const LIFETIMES = [
  { value: '30', label: 'In 30 days' },
  { value: '365', label: 'In a year' },
  { value: '', label: 'Never' },
];

export function Keys(): ReactNode {
  const { name: graph } = useGraph();
  const pages = usePages(KEYS, {}, (data) => data.apiKeys);
  const [made, setMade] = useState<{ secret: string; key: { name: string } }>();
  async function create(form: FormData): Promise<void> {
    const field = (name: string): string => String(form.get(name)).trim();
    const input = {
      name: field('name'),
      grants: [{ graph: field('graph'), role: field('role') as Role }],
      expiresAt: field('days') ? new Date(Date.now() + Number(field('days')) * 86_400_000).toISOString() : null,
    };
    setMade((await request(CREATE, { input })).createApiKey);
    await refresh();
  }
  return (
    <>
      <Group mb="md" justify="space-between">
        <Text c="dimmed">
          A key goes in the header <Code>Authorization: Bearer KEY</Code>, and signs in to this console too.
        </Text>
        <Opener label="New key" variant="filled">
          {(close) => (
            <Dialog title="New key" verb="Create" act={create} onClose={close}>
              <TextInput name="name" label="Name" description="The audit trail shows it." required data-autofocus />
              <NativeSelect name="graph" label="For" data={[graph, { value: '*', label: 'All graphs' }]} />
              <NativeSelect name="role" label="Role" data={ROLES} />
              <NativeSelect name="days" label="Expires" data={LIFETIMES} defaultValue="365" />
            </Dialog>
          )}
        </Opener>
      </Group>
      {made && (
        <Alert
          color="teal"
          mb="md"
          title={`Copy the key “${made.key.name}” now. It is shown this once.`}
          withCloseButton
          closeButtonLabel="Hide the key"
          onClose={() => setMade(undefined)}
        >
          <Group gap="xs">
            <Code fz="sm" className="document" style={{ userSelect: 'all' }}>
              {made.secret}
            </Code>
            <CopyButton value={made.secret}>
              {({ copied, copy }) => (
                <Button size="compact-sm" variant="default" onClick={copy}>
                  {copied ? 'Copied' : 'Copy'}
                </Button>
              )}
            </CopyButton>
          </Group>
        </Alert>
      )}
      <Card py="xs">
        <Paged
          pages={pages}
          empty={
            <Empty title="No keys yet" Icon={KeyRound}>
              Give each program and each person a key of their own.
            </Empty>
          }
        >
          {(keys) => (
            <Grid
              head={['Name', 'Roles', 'Made', 'Expires', '']}
              rows={keys.map(({ name, grants, createdAt, expiresAt, revokedAt }) => [
                <Text fw={600}>{name}</Text>,
                grants
                  .map((grant) => `${grant.role.toLowerCase()} of ${grant.graph === '*' ? 'all graphs' : grant.graph}`)
                  .join(', '),
                time(createdAt),
                expiresAt ? time(expiresAt) : 'Never',
                <Group key={name} justify="end">
                  {revokedAt ? (
                    <Badge color="gray">Revoked</Badge>
                  ) : (
                    <Opener label="Revoke">
                      {(close) => (
                        <Dialog
                          title={`Revoke ${name}`}
                          verb="Revoke"
                          isGrave
                          act={() => request(REVOKE, { name }).then(refresh)}
                          onClose={close}
                        >
                          <Text>Whoever uses it is refused from now on. This cannot be undone.</Text>
                        </Dialog>
                      )}
                    </Opener>
                  )}
                </Group>,
              ])}
            />
          )}
        </Paged>
      </Card>
    </>
  );
}
