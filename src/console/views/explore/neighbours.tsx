import { Button, Group, Text } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { ENDS } from '../../remote/fragments.js';
import { reading } from '../../remote/hooks.js';
import { FactDrawing } from '../../parts/fact-drawing.js';
import type { Term } from '../../parts/fact.js';
import type { Dot } from '../../parts/layout.js';
import { Failure, Loading } from '../../parts/states.js';
import { useVersion } from '../../shell/graph.js';
import type { Facet } from './entity.js';

const NEIGHBOURS = graphql(
  `
    query Neighbours(
      $graph: String!
      $version: Int!
      $iri: String!
      $predicate: String
      $direction: TripleDirection
      $after: String
    ) {
      graph(name: $graph) {
        version(number: $version) {
          entity(iri: $iri) {
            triples(predicate: $predicate, direction: $direction, first: 10, after: $after) {
              totalCount
              pageInfo {
                endCursor
              }
              nodes {
                ...Ends
              }
            }
          }
        }
      }
    }
  `,
  [ENDS],
);

/** More than this cannot be read, and is slow to lay out. */
const MAX_STEPS = 15;

/** Each click fetches one more page of an entity's facts, so a hub costs no more than a leaf. */
export function Neighbours({ iri: centre, facet }: { iri: string; facet: Facet }): ReactNode {
  const { at } = useVersion();
  const [steps, setSteps] = useState<{ iri: string; after?: string | null }[]>([{ iri: centre }]);
  const reads = useQueries({
    queries: steps.map((step) =>
      reading(
        NEIGHBOURS,
        { ...at, ...step, ...(step.iri === centre ? facet : { direction: 'BOTH' }) },
        { isCostly: true },
      ),
    ),
  });
  const pages = reads.map(({ data }) => data?.graph?.version?.entity?.triples);
  const isFull = steps.length >= MAX_STEPS;
  function moreOf(iri: string): Dot['more'] {
    const own = pages.filter((_, step) => steps[step].iri === iri);
    const last = own.findLast(Boolean);
    const count = last && last.totalCount - own.flatMap((page) => page?.nodes ?? []).length;
    if (count === 0 || isFull) return undefined;
    return { count, show: () => own.every(Boolean) && setSteps([...steps, { iri, after: last?.pageInfo.endCursor }]) };
  }
  const lookOf = ({ iri }: Term): Pick<Dot, 'tone' | 'more'> => ({
    tone: iri === centre ? 'focus' : undefined,
    more: iri ? moreOf(iri) : undefined,
  });
  const failed = reads.find(({ error }) => error);
  return (
    <>
      {reads[0].isPending && <Loading />}
      <FactDrawing
        label="Neighbours"
        links={pages.flatMap((page) => page?.nodes ?? [])}
        version={at.version}
        lookOf={lookOf}
        centre={steps.at(-1)!.iri}
        leastZoom={0.72}
      />
      <Failure error={failed?.error} retry={failed?.refetch} />
      {steps.length > 1 && (
        <Group justify="end" gap="xs">
          {isFull && <Text c="dimmed">The drawing is full. Open an entity to go on from there.</Text>}
          <Button size="compact-sm" fz="xs" variant="default" onClick={() => setSteps(steps.slice(0, 1))}>
            Collapse
          </Button>
        </Group>
      )}
    </>
  );
}
