import { Box, Card, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { SearchBox } from '../../parts/filters.js';
import { To } from '../../parts/page.js';
import { Grid, Paged, PagedRows } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { labels, number } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';

const PREDICATES = graphql(
  `
    query Predicates($graph: String!, $version: Int!, $search: String, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          ontology {
            predicateUses(search: $search, first: $first, after: $after) {
              totalCount
              pageInfo {
                ...Page
              }
              nodes {
                triples
                qualifiers
                predicate {
                  label
                  aliases
                  domain {
                    label
                  }
                  range {
                    label
                  }
                }
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

const TYPES = graphql(
  `
    query Types($graph: String!, $version: Int!, $search: String, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          ontology {
            typeUses(search: $search, first: $first, after: $after) {
              totalCount
              pageInfo {
                ...Page
              }
              nodes {
                entities
                type {
                  label
                  aliases
                  parents {
                    label
                  }
                }
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

const AXIOMS = graphql(
  `
    query Axioms($graph: String!, $version: Int!, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          ontology {
            unenforcedAxioms(first: $first, after: $after) {
              totalCount
              pageInfo {
                ...Page
              }
              nodes {
                kind
                message
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

const Name = ({ label, aliases }: { label: string; aliases: string[] }): ReactNode => (
  <>
    <Text fw={600}>{label}</Text>
    {aliases.length > 0 && (
      <Text size="xs" c="dimmed" lineClamp={1} maw={340}>
        {aliases.join(', ')}
      </Text>
    )}
  </>
);

const Allowed = ({ types }: { types: { label: string }[] }): ReactNode => (
  <Text lineClamp={2} maw={260} c={types.length > 0 ? undefined : 'dimmed'}>
    {labels(types) || 'anything'}
  </Text>
);

function Use({ count, by }: { count: number; by: Record<string, string> }): ReactNode {
  const place = usePlace();
  return count > 0 ? (
    <To href={place.at('explore', { ...by, version: place.get('version') })}>{number(count)}</To>
  ) : (
    <Text c="dimmed">–</Text>
  );
}

const Searchable = ({ what, children }: { what: string; children: ReactNode }): ReactNode => (
  <>
    <Box mb="md" maw={320}>
      <SearchBox label={`Search ${what}`} />
    </Box>
    <Card py="xs">{children}</Card>
  </>
);

export function Predicates(): ReactNode {
  const pages = usePages(
    PREDICATES,
    { ...useVersion().at, search: usePlace().get('search') },
    (data) => data.graph?.version?.ontology.predicateUses,
  );
  return (
    <Searchable what="predicates">
      <Paged pages={pages} empty={<Empty title="No predicate was found" />}>
        {(uses) => (
          <Grid
            head={['Predicate', 'From', 'To', 'Facts', 'Qualifiers']}
            rows={uses.map(({ predicate, triples, qualifiers }) => [
              <Name {...predicate} />,
              <Allowed types={predicate.domain} />,
              <Allowed types={predicate.range} />,
              <Use count={triples} by={{ predicate: predicate.label }} />,
              <Text c={qualifiers > 0 ? undefined : 'dimmed'}>{qualifiers > 0 ? number(qualifiers) : '–'}</Text>,
            ])}
          />
        )}
      </Paged>
    </Searchable>
  );
}

export function Types(): ReactNode {
  const pages = usePages(
    TYPES,
    { ...useVersion().at, search: usePlace().get('search') },
    (data) => data.graph?.version?.ontology.typeUses,
  );
  return (
    <Searchable what="types">
      <Paged pages={pages} empty={<Empty title="No type was found" />}>
        {(uses) => (
          <Grid
            head={['Type', 'A kind of', 'Entities']}
            rows={uses.map(({ type, entities }) => [
              <Name {...type} />,
              labels(type.parents),
              <Use count={entities} by={{ type: type.label }} />,
            ])}
          />
        )}
      </Paged>
    </Searchable>
  );
}

export function Axioms(): ReactNode {
  const pages = usePages(AXIOMS, useVersion().at, (data) => data.graph?.version?.ontology.unenforcedAxioms);
  return (
    <Card>
      <PagedRows pages={pages} empty={<Empty title="Every axiom is enforced" />}>
        {({ kind, message }) => (
          <div>
            <Text fw={600}>{kind}</Text>
            <Text c="dimmed">{message}</Text>
          </div>
        )}
      </PagedRows>
    </Card>
  );
}
