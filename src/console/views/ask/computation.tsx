import { Alert, Badge, Card, Code, Group, List, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { To } from '../../parts/page.js';
import { Paged } from '../../parts/paged.js';
import { counted, worded } from '../../parts/words.js';
import { usePlace } from '../../shell/place.js';
import type { Answered } from './answer.js';
import { VERDICT } from './operations.js';
import { Verdict } from './verdict.js';

const OPERANDS = graphql(
  `
    query Operands($id: ID!, $first: Int, $after: String) {
      graphAnswer(id: $id) {
        computation {
          operands(first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              ...Judged
            }
          }
        }
      }
    }
  `,
  [VERDICT, PAGE],
);

/** How a question was read, what its value was made from, and what it could not take in. */
export function Computation({
  answer,
  computation,
}: {
  answer: Answered;
  computation: NonNullable<Answered['computation']>;
}): ReactNode {
  const { kind, reading, value, unit, sparql, unreadSources, unmappedFacts, incomparableFacts, undecidedMembers } =
    computation;
  const place = usePlace();
  const pages = usePages(OPERANDS, { id: answer.id }, (data) => data.graphAnswer?.computation?.operands);
  const gaps = [
    unreadSources > 0 && `${counted(unreadSources, 'source')} that could not be read in full`,
    unmappedFacts > 0 && `${counted(unmappedFacts, 'fact')} with a label that is not mapped`,
    incomparableFacts > 0 && `${counted(incomparableFacts, 'fact')} whose value cannot be compared with the others`,
    undecidedMembers > 0 && `${counted(undecidedMembers, 'entity', 'entities')} with no fact to decide by`,
  ].filter((gap) => gap !== false);
  return (
    <>
      <Card>
        <Stack gap="sm">
          <Group gap="xs">
            <Title order={3}>How it was computed</Title>
            <Badge color="gray">{kind === 'YES_NO' ? 'Yes or no' : worded(kind)}</Badge>
          </Group>
          <Text>{reading}</Text>
          {value !== null && value !== answer.text && kind !== 'YES_NO' && (
            <Text>
              Value:{' '}
              <b>
                {value}
                {unit && ` ${unit}`}
              </b>
            </Text>
          )}
          {gaps.length > 0 && (
            <Alert color="yellow" title="Left out" py="xs">
              <List size="sm">
                {gaps.map((gap) => (
                  <List.Item key={gap}>{gap}</List.Item>
                ))}
              </List>
            </Alert>
          )}
          <details>
            <summary>SPARQL</summary>
            <Code block my="xs" className="document">
              {sparql}
            </Code>
            <To href={place.at('api', { tab: 'sparql', version: answer.version, query: sparql })}>
              Open it in the editor
            </To>
          </details>
        </Stack>
      </Card>
      <Title order={3} mt="xs">
        {kind === 'LIST' || kind === 'RANKING' ? 'The answers' : 'What it rests on'}
        {pages.page && ` (${pages.page.totalCount.toLocaleString('en')})`}
      </Title>
      <Paged pages={pages} empty={<Text c="dimmed">No fact of the graph fits the reading.</Text>}>
        {(operands) => (
          <Stack gap="xs">
            {operands.map((operand, at) => (
              <Verdict key={`${at} ${operand.answer}`} verdict={operand} answer={answer} startsOpen={at === 0} />
            ))}
          </Stack>
        )}
      </Paged>
    </>
  );
}
