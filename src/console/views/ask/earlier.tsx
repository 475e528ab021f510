import { NavLink, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { Paged } from '../../parts/paged.js';
import { worded } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';

export const EARLIER = graphql(
  `
    query EarlierAnswers($graph: String!, $first: Int, $after: String) {
      graph(name: $graph) {
        answers(first: $first, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            id
            question
            outcome
            sources
            text
          }
        }
      }
    }
  `,
  [PAGE],
);

export function Earlier(): ReactNode {
  const place = usePlace();
  const pages = usePages(EARLIER, { graph: useGraph().name }, (data) => data.graph?.answers);
  return (
    <Stack gap="xs" component="section" aria-label="Earlier questions">
      <Title order={2} size="h3" px="sm">
        Earlier questions
      </Title>
      <Paged
        pages={pages}
        empty={
          <Text c="dimmed" px="sm">
            None yet.
          </Text>
        }
      >
        {(answers) =>
          answers.map(({ id, question, outcome, text, sources }) => (
            <NavLink
              key={id}
              component={Link}
              href={place.here({ answer: id })}
              label={
                <Text span lineClamp={2}>
                  {question}
                </Text>
              }
              description={
                <Text span inherit lineClamp={1}>
                  {text ?? worded(outcome)}
                  {sources && ` in ${sources.join(', ')}`}
                </Text>
              }
              aria-current={id === place.get('answer') ? 'page' : undefined}
              color="gray"
            />
          ))
        }
      </Paged>
    </Stack>
  );
}
