import { Card, Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { FACT, PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { Filter, Narrowed } from '../../parts/filters.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { counted } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { EditableFact } from './edit-fact.js';

const FACTS = graphql(
  `
    query Facts($graph: String!, $version: Int!, $filter: TripleFilter, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          triples(filter: $filter, first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              ...Fact
            }
          }
        }
      }
    }
  `,
  [FACT, PAGE],
);

const VALIDITY = [
  { value: '', label: 'All facts' },
  { value: 'false', label: 'Those that break a rule' },
  { value: 'true', label: 'Those that obey the ontology' },
];

/** The whole version's facts, while no entity is chosen. */
export function Facts(): ReactNode {
  const place = usePlace();
  const [predicate, source, valid] = ['predicate', 'source', 'valid'].map(place.get);
  const filter = predicate || source || valid ? { predicate, source, valid: valid ? valid === 'true' : null } : null;
  const pages = usePages(FACTS, { ...useVersion().at, filter }, (data) => data.graph?.version?.triples);
  return (
    <Card component="section" aria-label="Facts">
      <Group gap="xs" mb="md">
        <Title order={2} mr="auto">
          {pages.page ? counted(pages.page.totalCount, 'fact') : 'Facts'}
        </Title>
        <Narrowed by={['predicate', 'source']} />
        <Filter label="Validity" name="valid" choices={VALIDITY} />
      </Group>
      <PagedRows pages={pages} empty={<Empty title="No fact matches">Lift a filter, or choose another version.</Empty>}>
        {(triple) => <EditableFact key={triple.id} triple={triple} />}
      </PagedRows>
    </Card>
  );
}
