import { Button, Card, CloseButton, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { REPORT, type BuildEvent, type Report } from './report.js';
import { useEffect, useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { refresh } from '../../remote/cache.js';
import { useFollow } from '../../remote/follow.js';
import { BUILD_PROGRESS } from '../../remote/fragments.js';
import { reread, useAction, usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { Form } from '../../parts/form.js';
import { Stat, To } from '../../parts/page.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty, Failure, Loaded } from '../../parts/states.js';
import { number, percent, time, tokensOf } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { CapInput } from './cap.js';
import { Problem } from './problem.js';
import { Documents, Stages } from './stages.js';
import { BuildStatus, isUnderWay, titleOf } from './status.js';

const CANCEL = graphql(`
  mutation CancelBuild($id: ID!) {
    cancelGraphBuild(id: $id) {
      id
    }
  }
`);
const RETRY = graphql(`
  mutation RetryBuild($id: ID!) {
    retryGraphBuild(id: $id) {
      id
    }
  }
`);
const RESUME = graphql(`
  mutation ResumeBuild($input: ResumeGraphBuildInput!) {
    resumeGraphBuild(input: $input) {
      id
    }
  }
`);

/** Problems that another try may cure. */
const PASSING = ['CHAT_MODEL_FAILED', 'PARTIAL_EXTRACTION', 'TOKENS_SPENT', 'DOWNLOAD_FAILED', 'NO_CHAT_MODEL'];

export function Progress({ id }: { id: string }): ReactNode {
  const place = usePlace();
  const problems = usePages(REPORT, { id }, ({ graphBuild }) => graphBuild?.problems);
  const { data, refetch } = problems.read;
  const status = data?.graphBuild?.status;
  const [event, setEvent] = useState<BuildEvent>();
  const error = useFollow(BUILD_PROGRESS, isUnderWay(status) ? id : undefined, (next) => {
    setEvent(next);
    if (!isUnderWay(next.status)) void reread(REPORT);
  });
  // Tokens are also spent between events.
  useEffect(() => {
    const timer =
      isUnderWay(status) && setInterval(() => document.hidden || void refetch({ cancelRefetch: false }), 1500);
    return () => clearInterval(timer || undefined);
  }, [status, refetch]);
  useEffect(() => void (status && refresh()), [status]);
  const cancel = useAction(() => request(CANCEL, { id }));
  const retry = useAction(async () =>
    place.go(place.here({ build: (await request(RETRY, { id })).retryGraphBuild.id })),
  );
  return (
    <Card component="section" aria-label="Progress">
      <Loaded read={problems.read}>
        {({ graphBuild: build }) =>
          !build ? (
            <Empty title="There is no such build">The tab Builds lists those of this graph.</Empty>
          ) : (
            <Stack>
              <Group gap="xs">
                <Title order={2}>{titleOf(build)}</Title>
                <span role="status">
                  <BuildStatus {...build} />
                </span>
                <Text c="dimmed" size="xs" flex={1}>
                  {build.actor}, {time(build.createdAt)}
                </Text>
                {(isUnderWay(status) || status === 'PAUSED') && (
                  <Button size="xs" variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
                    Cancel the build
                  </Button>
                )}
                {!build.dryRun &&
                  (status === 'FAILED' ||
                    status === 'CANCELLED' ||
                    (status === 'SUCCEEDED' && build.problems.nodes.some(({ code }) => PASSING.includes(code)))) && (
                    <Button size="xs" variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
                      Retry what is left
                    </Button>
                  )}
                {!isUnderWay(status) && (
                  <CloseButton aria-label="Hide this build" onClick={() => place.go(place.here({ build: null }))} />
                )}
              </Group>
              <Failure error={error} />
              <Stages build={build} event={event} />
              {status === 'RUNNING' && event?.stage === 'EXTRACT' && build.usage.llmCalls === 0 && (
                <Text c="dimmed">
                  Waiting for the chat model’s first reply. A local model is downloaded at its first use, which the
                  server’s terminal shows.
                </Text>
              )}
              <Documents build={build} />
              <Figures build={build} />
              {status === 'PAUSED' && <Resume build={build} />}
              <PagedRows pages={problems} empty={null}>
                {(problem) => (
                  <div>
                    <Problem {...problem} />
                  </div>
                )}
              </PagedRows>
            </Stack>
          )
        }
      </Loaded>
    </Card>
  );
}

function Figures({ build: { usage, tokenBudget, version, heldOutFacts, dryRun } }: { build: Report }): ReactNode {
  const [place, { published }] = [usePlace(), useGraph()];
  const made = dryRun ? null : version;
  return (
    <Stack gap="xs" className="tinted" p="md">
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        <Stat label="Tokens spent">
          {number(tokensOf(usage))}
          {tokenBudget !== null && (
            <Text span c="dimmed">
              {' '}
              of {number(tokenBudget)}
            </Text>
          )}
        </Stat>
        <Stat label="Calls to the chat model">{number(usage.llmCalls)}</Stat>
        {made && <Stat label={`Facts in version ${made.number}`}>{number(made.consistency.triples)}</Stat>}
        {made && (
          <Stat label="Obeying the ontology">{percent(made.consistency.validTriples, made.consistency.triples)}</Stat>
        )}
      </SimpleGrid>
      {made && (
        <Group gap="lg">
          <To href={place.at('ask', { version: made.number > published ? made.number : null })}>Ask a question</To>
          <To href={place.at('explore')}>Explore the graph</To>
          <To href={place.at('audit', { tab: 'diff', to: made.number })}>See what changed</To>
          {made.consistency.validTriples < made.consistency.triples && (
            <To href={place.at('explore', { valid: 'false' })}>See what breaks a rule</To>
          )}
          {heldOutFacts > 0 && <To href={place.here({ tab: 'held-out' })}>Held out: {number(heldOutFacts)}</To>}
        </Group>
      )}
    </Stack>
  );
}

function Resume({ build: { id } }: { build: Report }): ReactNode {
  const [cap, setCap] = useState<number | null>(null);
  const resume = useAction(() => request(RESUME, { input: { id, tokenBudget: cap } }));
  return (
    <Form onSubmit={resume.mutate}>
      <Group align="end" gap="xs">
        <CapInput label="A new cap for the whole build" value={cap} onChange={setCap} />
        <Button type="submit" loading={resume.isPending}>
          Resume
        </Button>
      </Group>
    </Form>
  );
}
