import { Alert, Badge, Button, Card, Group, Loader, Stack, Text, Title } from '@mantine/core';
import { CircleSlash, ShieldCheck, TriangleAlert } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql.js';
import { useFollow } from '../../remote/follow.js';
import { reread, useRead } from '../../remote/hooks.js';
import { Fact } from '../../parts/fact.js';
import { Empty, Failure, Loaded } from '../../parts/states.js';
import { counted, tokensOf } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { Computation } from './computation.js';
import { EARLIER } from './earlier.js';
import { ANSWER } from './operations.js';
import { STATUSES } from './status.js';
import { Verdict, type Judged } from './verdict.js';

export type Answered = NonNullable<ResultOf<typeof ANSWER>['graphAnswer']>;

const PROGRESS = graphql(`
  subscription RefinementProgress($id: ID!, $after: String) {
    event: refinementProgress(id: $id, after: $after) {
      cursor
    }
  }
`);

export function Answer({ id }: { id: string }): ReactNode {
  const read = useRead(ANSWER, { id, isEditor: useGraph().isEditor });
  const outcome = read.data?.graphAnswer?.outcome;
  const error = useFollow(PROGRESS, outcome === 'PENDING' ? id : undefined, () => void read.refetch());
  useEffect(() => void (outcome && outcome !== 'PENDING' && reread(EARLIER)), [outcome]);
  return (
    <Loaded read={read}>
      {({ graphAnswer: answer }) =>
        !answer ? (
          <Empty title="This answer is gone">Its draft was discarded, or its source erased. Ask again.</Empty>
        ) : (
          <Stack gap="md" component="section" aria-label="Answer">
            <Summary answer={answer} />
            <Failure error={error} />
            {answer.disagreements.map(({ subject, predicate, sides }, at) => (
              <Card key={at}>
                <Group gap="xs" c="yellow" mb="sm" wrap="nowrap">
                  <TriangleAlert size={16} />
                  <Title order={3}>
                    The sources disagree on “{predicate}” of {subject}
                  </Title>
                </Group>
                <div className="rows">
                  {sides.map(({ triple }) => triple && <Fact key={triple.id} triple={triple} inContext />)}
                </div>
              </Card>
            ))}
            {answer.computation ? (
              <Computation answer={answer} computation={answer.computation} />
            ) : (
              <Verdicts verdicts={answer.accepted} answer={answer} opensFirst />
            )}
            {answer.rejected.length > 0 && (
              <Title order={3} mt="xs">
                Proposed, and not accepted
              </Title>
            )}
            <Verdicts verdicts={answer.rejected} answer={answer} />
          </Stack>
        )
      }
    </Loaded>
  );
}

function Summary({ answer }: { answer: Answered }): ReactNode {
  const {
    question,
    outcome,
    text,
    computation,
    disagreements,
    version,
    usage,
    truncated,
    evidenceStands,
    rounds,
    threshold,
  } = answer;
  // The computation has a card of its own.
  const reason = computation
    ? answer.reason
        ?.replace(computation.reading, '')
        .replace(/Left out: [^.]*\./, '')
        .trim()
    : answer.reason;
  const notes = [
    `Version ${version}`,
    !computation && `flagged above a risk of ${Math.round(100 * threshold)}%`,
    usage.llmCalls > 0 ? counted(tokensOf(usage), 'token') : 'no chat model',
  ];
  return (
    <Card>
      <Stack gap="sm">
        <Text c="dimmed" size="md">
          {question}
        </Text>
        <Group gap="sm" wrap="nowrap" role="status">
          {outcome === 'PENDING' ? (
            <Loader size="sm" />
          ) : disagreements.length > 0 ? (
            <TriangleAlert size={24} color="var(--mantine-color-yellow-text)" />
          ) : text ? (
            <ShieldCheck size={26} color="var(--mantine-color-teal-text)" />
          ) : (
            <CircleSlash size={24} color="var(--mantine-color-dimmed)" />
          )}
          <Title order={2} size="h1" lineClamp={4}>
            {outcome === 'PENDING'
              ? 'Looking for an answer…'
              : (text ?? (outcome === 'FAILED' ? 'This question failed' : 'No verified answer'))}
          </Title>
        </Group>
        {outcome === 'FAILED' ? <Failure error={new Error(reason ?? '')} /> : reason && <Text>{reason}</Text>}
        {answer.sources && <Text c="dimmed">Only from {answer.sources.join(', ')}</Text>}
        {truncated && <Text>The graph may hold more answers than these.</Text>}
        {!evidenceStands && (
          <Alert color="yellow" py="xs">
            The published version lacks some of the facts that this answer rests on.
          </Alert>
        )}
        {outcome !== 'COMPUTED' && rounds.map((round) => <Round key={round.number} {...round} />)}
        <Text size="xs" c="dimmed">
          {notes.filter(Boolean).join(' · ')}
        </Text>
      </Stack>
    </Card>
  );
}

const IN_A_ROUND = 8;

const Round = ({ number, verdicts }: Answered['rounds'][number]): ReactNode => (
  <Group gap={6}>
    <Text size="xs" c="dimmed" w={52}>
      Round {number}
    </Text>
    {verdicts.slice(0, IN_A_ROUND).map(({ answer, status }, at) => {
      const { color, Icon, label } = STATUSES[status];
      return (
        <Badge key={at} color={color} maw={240} leftSection={<Icon size={12} role="img" aria-label={label} />}>
          {answer}
        </Badge>
      );
    })}
    <Text size="xs" c="dimmed">
      {verdicts.length === 0
        ? 'Nothing was proposed'
        : verdicts.length > IN_A_ROUND && `and ${verdicts.length - IN_A_ROUND} more`}
    </Text>
  </Group>
);

const STEP = 10;

function Verdicts({
  verdicts,
  answer,
  opensFirst,
}: {
  verdicts: Judged[];
  answer: Answered;
  opensFirst?: boolean;
}): ReactNode {
  const [shown, setShown] = useState(STEP);
  return (
    <>
      {verdicts.slice(0, shown).map((verdict, at) => (
        <Verdict
          key={`${at} ${verdict.answer}`}
          verdict={verdict}
          answer={answer}
          startsOpen={opensFirst && at === 0}
        />
      ))}
      {verdicts.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + 2 * STEP)}>
          Show more of the {verdicts.length}
        </Button>
      )}
    </>
  );
}
