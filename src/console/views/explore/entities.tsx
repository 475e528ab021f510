import { NavLink, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { Narrowed, SearchBox } from '../../parts/filters.js';
import { Paged } from '../../parts/paged.js';
import { labels } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';

const ENTITIES = graphql(
  `
    query Entities($graph: String!, $version: Int!, $search: String, $type: String, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          entities(search: $search, type: $type, first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              iri
              label
              types {
                label
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

export function Entities(): ReactNode {
  const place = usePlace();
  const wanted = { search: place.get('search'), type: place.get('type') };
  const pages = usePages(ENTITIES, { ...useVersion().at, ...wanted }, (data) => data.graph?.version?.entities);
  return (
    <Stack gap="xs" component="section" aria-label="Entities">
      <SearchBox label="Search entities" />
      <Narrowed by={['type']} />
      <Paged
        pages={pages}
        empty={
          <Text c="dimmed" p="sm">
            No entity matches. Try a part of its name.
          </Text>
        }
      >
        {(entities) => (
          <div className="short-list">
            {entities.map(({ iri, label, types }) => (
              <NavLink
                key={iri}
                component={Link}
                href={place.at('explore', { ...wanted, version: place.get('version'), entity: iri })}
                label={label}
                rightSection={
                  <Text span size="xs" c="dimmed" truncate maw={80}>
                    {labels(types)}
                  </Text>
                }
                aria-current={iri === place.get('entity') ? 'page' : undefined}
                noWrap
                py={5}
              />
            ))}
          </div>
        )}
      </Paged>
    </Stack>
  );
}
