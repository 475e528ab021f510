import { Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql.js';
import { FACT, PAGE } from '../../remote/fragments.js';
import { usePages, useRead } from '../../remote/hooks.js';
import { Filter } from '../../parts/filters.js';
import { Opener } from '../../parts/form.js';
import { To } from '../../parts/page.js';
import { PagedRows } from '../../parts/paged.js';
import { MergeDialog, SplitDialog } from '../../parts/regroup.js';
import { Empty, Loaded } from '../../parts/states.js';
import { counted, number } from '../../parts/words.js';
import { useGraph, useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { AddFactDialog, RenameDialog, TypesDialog } from './edit-entity.js';
import { EditableFact } from './edit-fact.js';
import { Neighbours } from './neighbours.js';

const ENTITY = graphql(`
  query Entity($graph: String!, $version: Int!, $iri: String!) {
    graph(name: $graph) {
      version(number: $version) {
        entity(iri: $iri) {
          iri
          label
          aliases
          types {
            iri
            label
          }
          tripleCounts {
            predicate {
              iri
              label
            }
            direction
            count
          }
        }
      }
    }
  }
`);

const FACTS = graphql(
  `
    query EntityFacts(
      $graph: String!
      $version: Int!
      $iri: String!
      $predicate: String
      $direction: TripleDirection
      $first: Int
      $after: String
    ) {
      graph(name: $graph) {
        version(number: $version) {
          entity(iri: $iri) {
            triples(predicate: $predicate, direction: $direction, first: $first, after: $after) {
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
    }
  `,
  [FACT, PAGE],
);

export type Shown = NonNullable<NonNullable<NonNullable<ResultOf<typeof ENTITY>['graph']>['version']>['entity']>;

export interface Facet {
  predicate?: string;
  direction: 'OUTGOING' | 'INCOMING' | 'BOTH';
}

export function Entity({ iri }: { iri: string }): ReactNode {
  const [{ at }, place] = [useVersion(), usePlace()];
  const read = useRead(ENTITY, { ...at, iri }, { keepsLast: true });
  const [, direction, predicate] = /^(OUTGOING|INCOMING) (.+)/.exec(place.get('facts') ?? '') ?? [undefined, 'BOTH'];
  const facet = { predicate, direction } as Facet;
  const pages = usePages(FACTS, { ...at, iri, ...facet }, (data) => data.graph?.version?.entity?.triples);
  return (
    <Stack gap="lg">
      <Loaded read={read}>
        {({ graph }) => {
          const entity = graph?.version?.entity;
          if (!entity)
            return (
              <Empty title={`This entity is not in version ${at.version}`}>
                Choose another version, or search for its name.
              </Empty>
            );
          const choices = entity.tripleCounts.map(({ predicate: { iri, label }, direction, count }) => ({
            value: `${direction} ${iri}`,
            label: `${direction === 'OUTGOING' ? '→' : '←'} ${label} (${number(count)})`,
          }));
          return (
            <>
              <Card component="section" aria-label={entity.label}>
                <Stack>
                  <Heading entity={entity} />
                  {choices.length > 1 && (
                    <Group>
                      <Filter
                        label="Predicate"
                        name="facts"
                        choices={[{ value: '', label: 'All predicates' }, ...choices]}
                      />
                    </Group>
                  )}
                  <Neighbours key={`${at.version} ${direction} ${predicate}`} iri={entity.iri} facet={facet} />
                </Stack>
              </Card>
              <Card component="section" aria-label="Facts">
                <Title order={3} mb="md">
                  {pages.page ? counted(pages.page.totalCount, 'fact') : 'Facts'}
                </Title>
                <PagedRows pages={pages} empty={<Text c="dimmed">It has no such fact in this version.</Text>}>
                  {(triple) => <EditableFact key={triple.id} triple={triple} />}
                </PagedRows>
              </Card>
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}

function Heading({ entity }: { entity: Shown }): ReactNode {
  const [{ canEdit }, { isEditor }, place] = [useVersion(), useGraph(), usePlace()];
  return (
    <Group justify="space-between" align="start">
      <Stack gap={4} miw={0}>
        <Group gap="xs">
          <Title order={2} size="h1">
            {entity.label}
          </Title>
          {entity.types.map(({ iri, label }) => (
            <Badge key={iri}>{label}</Badge>
          ))}
        </Group>
        {entity.aliases.length > 0 && (
          <Text c="dimmed" lineClamp={2}>
            Also called {entity.aliases.join(', ')}
          </Text>
        )}
        {isEditor && (
          <Text size="xs">
            <To href={place.at('audit', { entity: entity.label })}>Its corrections</To>
          </Text>
        )}
      </Stack>
      {canEdit && (
        <Group gap={6}>
          <Opener label="Add a fact">{(close) => <AddFactDialog entity={entity} onClose={close} />}</Opener>
          <Opener label="Rename">{(close) => <RenameDialog entity={entity} onClose={close} />}</Opener>
          <Opener label="Types">{(close) => <TypesDialog entity={entity} onClose={close} />}</Opener>
          <Opener label="Merge">{(close) => <MergeDialog entity={entity} onClose={close} />}</Opener>
          <Opener label="Split">{(close) => <SplitDialog entity={entity} onClose={close} />}</Opener>
        </Group>
      )}
    </Group>
  );
}
