import { Badge, Card, Checkbox, Group, Stack, Text } from '@mantine/core';
import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type FragmentOf } from '../../../client/graphql.js';
import { FACT, PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { Fact, sayFact } from '../../parts/fact.js';
import { Filter } from '../../parts/filters.js';
import { Opener } from '../../parts/form.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { choicesOf, worded } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { CORRECTION, Story } from './correction.js';

const ITEM = graphql(
  `
    fragment Item on GraphReviewItem {
      id
      kind
      summary
      triples {
        ...Fact
      }
      correction {
        ...Correction
      }
    }
  `,
  [FACT, CORRECTION],
);

const QUEUE = graphql(
  `
    query ReviewQueue($graph: String!, $version: Int!, $kind: GraphReviewItemKind, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          reviewQueue(kind: $kind, first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              ...Item
            }
          }
        }
      }
    }
  `,
  [ITEM, PAGE],
);

const DECIDE = graphql(`
  mutation Decide($input: DecideGraphReviewItemInput!) {
    build: decideGraphReviewItem(input: $input) {
      id
    }
  }
`);

const KINDS = ['CONTRADICTION', 'UNSURE_MERGE', 'VIOLATION', 'UNSURE_REPAIR'] as const;

export function Review(): ReactNode {
  const kind = usePlace().oneOf('kind', KINDS);
  const pages = usePages(QUEUE, { ...useVersion().at, kind }, (data) => data.graph?.version?.reviewQueue);
  return (
    <>
      <Group mb="md" justify="space-between">
        <Filter label="Kind" name="kind" choices={choicesOf(KINDS, 'Any kind')} />
        <Text c="dimmed">The most pressing come first.</Text>
      </Group>
      <Card>
        <PagedRows
          pages={pages}
          empty={
            <Empty title="Nothing needs a person" Icon={CheckCheck}>
              Contradictions, violations, and unsure merges and repairs would wait here.
            </Empty>
          }
        >
          {(item) => <Item key={item.id} {...item} />}
        </PagedRows>
      </Card>
    </>
  );
}

function Item({ id, kind, summary, triples, correction }: FragmentOf<typeof ITEM>): ReactNode {
  const decision = (verb: string, accept: boolean, about: ReactNode): ReactNode => (
    <Opener label={verb}>
      {(close) => (
        <ChangeDialog
          title={`${verb}: ${worded(kind).toLowerCase()}`}
          verb={verb}
          onClose={close}
          send={(write, reason, form) =>
            request(DECIDE, { input: { ...write, id, accept, reason, triples: form.getAll('wrong').map(String) } })
          }
        >
          <Text fw={500}>{summary}</Text>
          {about}
        </ChangeDialog>
      )}
    </Opener>
  );
  const rejecting =
    kind === 'CONTRADICTION' ? (
      <>
        <Text c="dimmed">Tick the facts that are wrong. They are retracted.</Text>
        {triples.map((triple) => (
          <Checkbox key={triple.id} name="wrong" value={triple.id} label={sayFact(triple)} />
        ))}
      </>
    ) : (
      <Text c="dimmed">{correction ? 'The correction is reverted.' : 'The fact is retracted.'}</Text>
    );
  return (
    <Stack gap="xs" component="article" aria-label={summary}>
      <Group gap="xs" align="start">
        <Badge color={kind === 'CONTRADICTION' ? 'red' : 'yellow'}>{worded(kind)}</Badge>
        <Text fw={500} flex="1 1 14rem" miw={0}>
          {kind === 'VIOLATION' ? 'This fact breaks a rule, and no repair was found.' : summary}
        </Text>
        {decision('Accept', true, <Text c="dimmed">The graph stays as it is, and the item leaves the queue.</Text>)}
        {decision('Reject', false, rejecting)}
      </Group>
      {correction ? (
        <Story correction={correction} />
      ) : (
        triples.slice(0, 10).map((triple) => <Fact key={triple.id} triple={triple} />)
      )}
    </Stack>
  );
}
