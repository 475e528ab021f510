import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { Opener } from '../../parts/form.js';
import { To } from '../../parts/page.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { START } from './start.js';

const SOURCES = graphql(
  `
    query Sources($graph: String!, $version: Int!, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          sources(first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              id
              name
              isComplete
              hasOmissions
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

export function Sources(): ReactNode {
  const [{ at }, place] = [useVersion(), usePlace()];
  const pages = usePages(SOURCES, at, (data) => data.graph?.version?.sources);
  return (
    <PagedRows pages={pages} empty={<Empty title="No sources yet">The files that you add are listed here.</Empty>}>
      {({ id, name, isComplete, hasOmissions }) => (
        <Group key={id} gap="sm" role="group" aria-label={name}>
          <Text flex={1} miw={0}>
            <To href={place.here({ document: id })}>{name}</To>
          </Text>
          {(!isComplete || hasOmissions) && <Badge color="yellow">Read in part</Badge>}
          <Text size="xs">
            <To href={place.at('explore', { source: name })}>Its facts</To>
          </Text>
          <Opener label="Remove">
            {(close) => (
              <ChangeDialog
                title={`Remove ${name}`}
                verb="Remove"
                asksReason={false}
                onClose={close}
                send={(write) => request(START, { input: { ...write, graph: at.graph, removeSources: [name] } })}
              >
                <Text>The facts that only this source states leave the graph. Earlier versions keep them.</Text>
              </ChangeDialog>
            )}
          </Opener>
        </Group>
      )}
    </PagedRows>
  );
}
