import { Button, Card, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages, useRead } from '../../remote/hooks.js';
import { Filter, SearchBox } from '../../parts/filters.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { choicesOf, counted, number, worded } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { CORRECTION, Correction } from './correction.js';

const CORRECTIONS = graphql(
  `
    query Corrections($graph: String!, $filter: GraphCorrectionFilter, $first: Int, $after: String) {
      graph(name: $graph) {
        corrections(filter: $filter, newestFirst: true, first: $first, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            ...Correction
          }
        }
      }
    }
  `,
  [CORRECTION, PAGE],
);

const ACTIONS = graphql(`
  query CorrectionActions($graph: String!) {
    graph(name: $graph) {
      correctionCounts(by: ACTION) {
        value
        count
      }
    }
  }
`);

const STATUSES = ['ACTIVE', 'REVERTED', 'LAPSED'] as const;
const DECIDERS = ['RULE', 'MODEL', 'PERSON'] as const;

export function Corrections(): ReactNode {
  const [{ name: graph }, place] = [useGraph(), usePlace()];
  const entity = place.get('entity');
  const filter = {
    entity,
    action: place.get('action') as ReturnType<typeof graphql.scalar<'GraphCorrectionAction'>> | undefined,
    status: place.oneOf('status', STATUSES),
    decidedBy: place.oneOf('by', DECIDERS),
  };
  const pages = usePages(CORRECTIONS, { graph, filter }, (data) => data.graph?.corrections);
  const counts = useRead(ACTIONS, { graph }, { isCostly: true }).data?.graph?.correctionCounts ?? [];
  const actions = counts.map(({ value, count }) => ({ value, label: `${worded(value)} (${number(count)})` }));
  const empty = Object.values(filter).some((value) => value !== undefined) ? (
    <Empty
      title="No correction matches"
      action={
        <Button component={Link} href={place.at('audit')} variant="default">
          Show all
        </Button>
      }
    >
      {entity && 'An entity is found by its whole name.'}
    </Empty>
  ) : (
    <Empty title="No corrections yet">Each repair, merge and edit is recorded here.</Empty>
  );
  return (
    <>
      <Group gap="xs" mb="md">
        <SearchBox label="An entity’s name" name="entity" />
        <Filter label="Action" name="action" choices={[{ value: '', label: 'Any action' }, ...actions]} />
        <Filter label="Decided by" name="by" choices={choicesOf(DECIDERS, 'By anyone')} />
        <Filter label="Status" name="status" choices={choicesOf(STATUSES, 'Any status')} />
        <Text c="dimmed" ml="auto">
          {pages.page && counted(pages.page.totalCount, 'correction')}
        </Text>
      </Group>
      <Card>
        <PagedRows pages={pages} empty={empty}>
          {(correction) => <Correction key={correction.id} correction={correction} />}
        </PagedRows>
      </Card>
    </>
  );
}
