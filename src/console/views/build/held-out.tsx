import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TRIPLE_COPY } from '../../../client/fragments.js';
import { graphql } from '../../../client/graphql.js';
import { PAGE, QUOTE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { Copy } from '../../parts/fact.js';
import { PagedRows } from '../../parts/paged.js';
import { Quote } from '../../parts/quote.js';
import { Empty } from '../../parts/states.js';
import { useVersion } from '../../shell/graph.js';

const HELD_OUT = graphql(
  `
    query HeldOut($graph: String!, $version: Int!, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          heldOutFacts(first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              fact {
                ...Copy
              }
              reason
              quote {
                ...Quote
              }
              source {
                name
              }
            }
          }
        }
      }
    }
  `,
  [PAGE, QUOTE, TRIPLE_COPY],
);

export function HeldOut(): ReactNode {
  const pages = usePages(HELD_OUT, useVersion().at, (data) => data.graph?.version?.heldOutFacts);
  return (
    <PagedRows
      pages={pages}
      empty={
        <Empty title="Nothing was held out">
          A fact that the chat model states, and its text does not, would be listed here.
        </Empty>
      }
    >
      {({ fact, reason, quote, source }) => (
        <Stack gap={4}>
          <Copy triple={fact} />
          <Text size="xs" c="yellow">
            Held out of {source.name}: {reason}
          </Text>
          {quote && <Quote quote={quote} />}
        </Stack>
      )}
    </PagedRows>
  );
}
