import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { TRIPLE_COPY } from '../../client/fragments.js';
import { graphql, type ResultOf } from '../../client/graphql.js';
import { refresh } from '../remote/cache.js';
import { follow } from '../remote/follow.js';
import { BUILD_PROGRESS } from '../remote/fragments.js';
import { announce } from '../remote/hooks.js';
import { request } from '../remote/request.js';
import { useGraph } from '../shell/graph.js';
import { Copy } from './fact.js';
import { Dialog, type DialogProps } from './form.js';
import { Failure } from './states.js';
import { counted } from './words.js';

const OUTCOME = graphql(
  `
    query ChangeOutcome($id: ID!) {
      graphBuild(id: $id) {
        status
        version {
          number
        }
        problems(first: 5) {
          nodes {
            message
          }
        }
        preview {
          addedTriples {
            totalCount
            nodes {
              ...Copy
            }
          }
          removedTriples {
            totalCount
            nodes {
              ...Copy
            }
          }
          newViolations {
            totalCount
          }
          changedEntities {
            totalCount
          }
        }
      }
    }
  `,
  [TRIPLE_COPY],
);

type Outcome = NonNullable<ResultOf<typeof OUTCOME>['graphBuild']>;

export interface Write {
  expectedHead: number;
  dryRun: boolean;
}

interface ChangeProps extends DialogProps {
  /** Off for the changes that take none. */
  asksReason?: boolean;
  send(write: Write, reason: string, form: FormData): Promise<{ build: { id: string } }>;
}

/** A change by a person: its reason, a look at what it would do, and the wait for its version. */
export function ChangeDialog({ send, asksReason = true, children, ...dialog }: ChangeProps): ReactNode {
  const { head, review } = useGraph();
  async function run(form: FormData, dryRun: boolean): Promise<Outcome> {
    const { build } = await send(
      { expectedHead: head, dryRun },
      String(form.get('reason') ?? '').trim() || 'Preview',
      form,
    );
    await follow(BUILD_PROGRESS, build.id, () => {});
    const outcome = (await request(OUTCOME, build)).graphBuild!;
    if (outcome.status === 'SUCCEEDED') return outcome;
    throw new Error(outcome.problems.nodes.map(({ message }) => message).join('\n') || 'The change was cancelled.');
  }
  async function apply(form: FormData): Promise<void> {
    // Also after a refusal, which may be that the graph has moved on.
    const { version, problems } = await run(form, false).finally(refresh);
    announce(
      version?.number === head
        ? 'Nothing changed.'
        : `Saved as ${review ? 'the draft ' : ''}version ${version?.number}.`,
      problems.nodes.map(({ message }) => message).join(' '),
    );
  }
  const trial = useMutation({ mutationFn: (form: FormData) => run(form, true) });
  const aside = (
    <Button
      variant="subtle"
      mr="auto"
      loading={trial.isPending}
      onClick={(event) => trial.mutate(new FormData(event.currentTarget.form!))}
    >
      Preview
    </Button>
  );
  return (
    <Dialog {...dialog} act={apply} aside={aside}>
      <Stack onChange={trial.reset}>{children}</Stack>
      {asksReason && (
        <TextInput
          name="reason"
          label="Reason"
          description="Kept in the audit trail."
          required
          pattern=".*\S.*"
          maxLength={2000}
          data-autofocus
        />
      )}
      <Failure error={trial.error} />
      {trial.data?.preview && <Preview {...trial.data.preview} />}
    </Dialog>
  );
}

const SHOWN = 5;

const Preview = ({
  addedTriples,
  removedTriples,
  newViolations,
  changedEntities,
}: NonNullable<Outcome['preview']>): ReactNode => (
  <Stack gap={6} className="tinted" role="status">
    <Text fw={500}>
      It would add {counted(addedTriples.totalCount, 'fact')}, remove {removedTriples.totalCount}, change{' '}
      {counted(changedEntities.totalCount, 'entity', 'entities')}, and bring{' '}
      {counted(newViolations.totalCount, 'new violation')}.
    </Text>
    {removedTriples.nodes.slice(0, SHOWN).map((triple, at) => (
      <Copy key={at} triple={triple} sign="−" />
    ))}
    {addedTriples.nodes.slice(0, SHOWN).map((triple, at) => (
      <Copy key={at} triple={triple} sign="+" />
    ))}
  </Stack>
);
