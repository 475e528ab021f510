import { Card, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { lazy, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { useRead } from '../../remote/hooks.js';
import { Page, Sections, Stat, To } from '../../parts/page.js';
import { Deferred, Loaded } from '../../parts/states.js';
import { VersionPicker } from '../../parts/version-select.js';
import { counted, number, percent } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Axioms, Predicates, Types } from './terms.js';
import { Unmapped } from './unmapped.js';

const Plot = lazy(() => import('./plot.js'));

const OVERVIEW = graphql(`
  query OntologyOverview($graph: String!, $version: Int!) {
    graph(name: $graph) {
      version(number: $version) {
        consistency {
          triples
          validTriples
          qualifiers
          validQualifiers
        }
        unmappedTerms(first: 0) {
          totalCount
        }
        ontology {
          unenforcedAxioms(first: 0) {
            totalCount
          }
        }
      }
      versions(first: 200) {
        nodes {
          number
          consistency {
            triples
            validTriples
            qualifiers
            validQualifiers
          }
        }
      }
    }
  }
`);

export default function Ontology(): ReactNode {
  const [{ at }, place] = [useVersion(), usePlace()];
  const read = useRead(OVERVIEW, at, { keepsLast: true });
  const shown = read.data?.graph?.version;
  const axioms = shown?.ontology.unenforcedAxioms.totalCount;
  return (
    <Page title="Ontology" about="The types and predicates that the facts must obey." tools={<VersionPicker />}>
      <Card component="section" aria-label="Validity">
        <Loaded read={read}>
          {({ graph }) => {
            const { triples = 0, validTriples = 0, qualifiers = 0, validQualifiers = 0 } = shown?.consistency ?? {};
            const versions =
              graph?.versions.nodes.filter(({ consistency }) => consistency.triples > 0).toReversed() ?? [];
            return (
              <div className="columns aside-first">
                <Stack>
                  <Title order={2} size="h3">
                    Validity
                  </Title>
                  <SimpleGrid cols={2}>
                    <Stat label={`Of ${counted(triples, 'fact')}`}>{percent(validTriples, triples)}</Stat>
                    <Stat label={`Of ${counted(qualifiers, 'qualifier')}`}>{percent(validQualifiers, qualifiers)}</Stat>
                  </SimpleGrid>
                  {validTriples < triples && (
                    <To href={place.at('explore', { valid: 'false', version: place.get('version') })}>
                      See the {number(triples - validTriples)} that {triples - validTriples === 1 ? 'breaks' : 'break'}{' '}
                      a rule
                    </To>
                  )}
                </Stack>
                {versions.length > 0 ? (
                  <Deferred>
                    <Plot versions={versions} />
                  </Deferred>
                ) : (
                  <Text c="dimmed">It is plotted here once a version has facts.</Text>
                )}
              </div>
            );
          }}
        </Loaded>
      </Card>
      <Sections
        of={{
          predicates: { label: 'Predicates', content: <Predicates /> },
          types: { label: 'Types', content: <Types /> },
          unmapped: { label: 'Unmapped terms', count: shown?.unmappedTerms.totalCount, content: <Unmapped /> },
          axioms: Boolean(axioms) && { label: 'Not enforced', count: axioms, content: <Axioms /> },
        }}
      />
    </Page>
  );
}
