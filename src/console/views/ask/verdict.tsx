import { Button, Card, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { ChevronDown, ChevronRight, ThumbsDown, ThumbsUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql, type FragmentOf } from '../../../client/graphql.js';
import { useAction } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import type { Term } from '../../parts/fact.js';
import type { Dot } from '../../parts/layout.js';
import type { Answered } from './answer.js';
import { Evidence } from './evidence.js';
import type { VERDICT } from './operations.js';
import { Status } from './status.js';

export type Judged = FragmentOf<typeof VERDICT>;

const MARK = graphql(`
  mutation Mark($input: MarkVerdictInput!) {
    markVerdict(input: $input) {
      id
    }
  }
`);

const riskOf = (risk: number): string =>
  risk < 0.01 ? 'under 1%' : risk > 0.99 ? 'over 99%' : `${Math.round(100 * risk)}%`;

interface VerdictProps {
  verdict: Judged;
  answer: Answered;
  startsOpen?: boolean;
}

export function Verdict({ verdict, answer, startsOpen = false }: VerdictProps): ReactNode {
  const { status, hallucinationRisk: risk, reason, paths } = verdict;
  const [isOpen, setIsOpen] = useState(startsOpen);
  const own: Term | null = verdict.term;
  const toneOf = ({ iri, label }: Term): Dot['tone'] =>
    iri === own?.iri && label === own?.label
      ? status === 'SUPPORTED'
        ? 'good'
        : 'bad'
      : answer.topics.some((topic) => topic.iri === iri)
        ? 'focus'
        : undefined;
  const name = (
    <Text span fw={600} size="md">
      {own?.label ?? verdict.answer}
    </Text>
  );
  return (
    <Card component="article" aria-label={verdict.answer} py="md">
      <Stack gap="sm">
        <Group gap="sm">
          {paths.length === 0 ? (
            name
          ) : (
            <UnstyledButton aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
              <Group component="span" gap={6} wrap="nowrap">
                {isOpen ? <ChevronDown size={16} /> : <ChevronRight size={16} />}
                {name}
              </Group>
            </UnstyledButton>
          )}
          <Status of={status} />
          {risk !== null && (
            <Text c="dimmed" title="The estimated chance that this answer is wrong">
              Risk {riskOf(risk)}
            </Text>
          )}
          {answer.marks && answer.outcome !== 'PENDING' && !answer.computation && (
            <Marks verdict={verdict} answer={answer} />
          )}
        </Group>
        {reason && reason !== answer.reason && <Text>{reason}</Text>}
        {isOpen && <Evidence label={`The path to ${verdict.answer}`} paths={paths} toneOf={toneOf} />}
      </Stack>
    </Card>
  );
}

/** A second click takes the mark back. */
function Marks({ verdict, answer: { id, marks } }: VerdictProps): ReactNode {
  const marked = marks?.find((mark) => mark.verdict.answer === verdict.answer)?.answerIsRight;
  const { mutate } = useAction((answerIsRight: boolean | null) =>
    request(MARK, { input: { id, answer: verdict.answer, answerIsRight } }),
  );
  return (
    <Group gap={4} ml="auto" role="group" aria-label={`Does “${verdict.answer}” answer the question?`}>
      {[true, false].map((isRight) => (
        <Button
          key={String(isRight)}
          size="compact-sm"
          fz="xs"
          variant={marked === isRight ? 'light' : 'subtle'}
          color={marked !== isRight ? 'gray' : isRight ? 'teal' : 'red'}
          leftSection={isRight ? <ThumbsUp size={13} /> : <ThumbsDown size={13} />}
          aria-pressed={marked === isRight}
          onClick={() => mutate(marked === isRight ? null : isRight)}
        >
          {isRight ? 'Right answer' : 'Wrong answer'}
        </Button>
      ))}
    </Group>
  );
}
