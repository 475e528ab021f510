import { Box } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { useRead } from '../remote/hooks.js';
import { DocumentDrawer } from '../parts/document.js';
import { Deferred, Empty, Loaded } from '../parts/states.js';
import { GraphContext, may, useViewer } from './graph.js';
import { usePlace } from './place.js';
import type { View } from './views.js';

const GRAPH = graphql(`
  query OpenGraph($name: String!) {
    graph(name: $name) {
      name
      review
      published {
        number
      }
      versions(first: 1) {
        nodes {
          number
          consistency {
            triples
          }
        }
      }
    }
  }
`);

export function OpenView({ name, view: { Page, label, role } }: { name: string; view: View }): ReactNode {
  const [viewer, place] = [useViewer(), usePlace()];
  const isAllowed = may(viewer, role, name);
  const read = useRead(GRAPH, isAllowed ? { name } : undefined);
  const subject = place.get('entity') ?? place.get('answer') ?? place.get('build');
  useEffect(() => void scrollTo(0, 0), [subject]);
  if (!isAllowed)
    return (
      <Empty title={`${label} needs the role ${role.toLowerCase()}`}>
        Your key does not have it in this graph. Ask an admin for one that has.
      </Empty>
    );
  return (
    <Box maw={1200} mx="auto">
      <Loaded read={read}>
        {({ graph }) => {
          if (!graph) return <Empty title={`There is no graph called “${name}”`}>Choose another from the list.</Empty>;
          const [{ number: head, consistency }] = graph.versions.nodes;
          const [isEditor, isAdmin] = [may(viewer, 'EDITOR', name), may(viewer, 'ADMIN', name)];
          if ((place.number('version') ?? 0) > head)
            return <Empty title={`There is no version ${place.get('version')}`}>The newest is version {head}.</Empty>;
          return (
            <GraphContext
              value={{
                ...graph,
                published: graph.published.number,
                head,
                isEmpty: consistency.triples === 0,
                isEditor,
                isAdmin,
              }}
            >
              <Deferred>
                <Page />
              </Deferred>
              {isEditor && <DocumentDrawer />}
            </GraphContext>
          );
        }}
      </Loaded>
    </Box>
  );
}
