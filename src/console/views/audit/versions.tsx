import { Badge, Card, Group, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { useAction, usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { Opener } from '../../parts/form.js';
import { To } from '../../parts/page.js';
import { Grid, Paged } from '../../parts/paged.js';
import { number as digits, percent, time } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Publish } from './publish.js';

const VERSIONS = graphql(
  `
    query Versions($graph: String!, $first: Int, $after: String) {
      graph(name: $graph) {
        versions(first: $first, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            number
            createdAt
            author
            restoredFrom
            consistency {
              triples
              validTriples
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

const RESTORE = graphql(`
  mutation Restore($input: GraphVersionInput!) {
    build: restoreGraphVersion(input: $input) {
      id
    }
  }
`);
const SET_REVIEW = graphql(`
  mutation SetReview($input: SetGraphReviewInput!) {
    setGraphReview(input: $input) {
      id
    }
  }
`);

export function Versions(): ReactNode {
  const [{ name: graph, head, published, review, isAdmin }, place] = [useGraph(), usePlace()];
  const pages = usePages(VERSIONS, { graph }, (data) => data.graph?.versions);
  const setReview = useAction((isOn: boolean) => request(SET_REVIEW, { input: { graph, review: isOn } }));
  return (
    <>
      {isAdmin && (
        <Switch
          mb="md"
          label="Keep each new version as a draft until it is published"
          checked={review}
          onChange={({ target }) => setReview.mutate(target.checked)}
        />
      )}
      <Card>
        <Paged pages={pages} empty={null}>
          {(versions) => (
            <Grid
              head={['Version', 'Facts', 'Valid', 'By', 'Made', '']}
              rows={versions.map(
                ({ number, createdAt, author, restoredFrom, consistency: { triples, validTriples } }) => [
                  <Group gap="xs">
                    <To href={place.at('audit', { tab: 'diff', to: number })}>Version {number}</To>
                    {number >= published && (
                      <Badge color={number > published ? 'yellow' : 'teal'}>
                        {number > published ? 'Draft' : 'Published'}
                      </Badge>
                    )}
                    {restoredFrom !== null && (
                      <Text size="xs" c="dimmed">
                        restores {restoredFrom}
                      </Text>
                    )}
                  </Group>,
                  digits(triples),
                  percent(validTriples, triples),
                  author,
                  time(createdAt),
                  <Group key={number} gap={6} justify="end" wrap="nowrap">
                    {isAdmin && number > published && <Publish number={number} />}
                    {number < head && (
                      <Opener label="Restore">
                        {(close) => (
                          <ChangeDialog
                            title={`Restore version ${number}`}
                            verb="Restore"
                            asksReason={false}
                            onClose={close}
                            send={(write) => request(RESTORE, { input: { ...write, graph, number } })}
                          >
                            <Text>
                              A new version gets its sources, ontology and decisions. The versions in between stay.
                            </Text>
                          </ChangeDialog>
                        )}
                      </Opener>
                    )}
                  </Group>,
                ],
              )}
            />
          )}
        </Paged>
      </Card>
    </>
  );
}
