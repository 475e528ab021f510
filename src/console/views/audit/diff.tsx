import { Card, Group, NavLink, Text, Title } from '@mantine/core';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { FragmentOf, ResultOf } from '../../../client/graphql.js';
import { usePages, useRead, type Connection } from '../../remote/hooks.js';
import { Fact, TermLink } from '../../parts/fact.js';
import { To } from '../../parts/page.js';
import { PagedRows } from '../../parts/paged.js';
import { Empty, Loaded } from '../../parts/states.js';
import { useVersionNumbers, VersionSelect } from '../../parts/version-select.js';
import { labels, number } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Correction } from './correction.js';
import { COUNTS, PART, type NAMED } from './diff-operations.js';
import { Pair } from './pair.js';

const PARTS = {
  addedTriples: 'Facts added',
  removedTriples: 'Facts removed',
  changedQualifiers: 'Qualifiers changed',
  addedEntities: 'Entities added',
  removedEntities: 'Entities removed',
  changedEntities: 'Entities changed',
  addedCorrections: 'Corrections made',
  removedCorrections: 'Corrections ended',
  addedSources: 'Sources added',
  removedSources: 'Sources removed',
  changedSources: 'Sources replaced',
  ontologyChanges: 'Ontology changes',
};

type Part = keyof typeof PARTS;
type Difference = NonNullable<NonNullable<ResultOf<typeof PART>['graph']>['diff'][Part]>['nodes'][number];

export function Diff(): ReactNode {
  const [{ name: graph, head }, place, versions] = [useGraph(), usePlace(), useVersionNumbers()];
  const to = place.number('to') ?? head;
  // Discarded drafts leave gaps in the numbers.
  const from = place.number('from') ?? (versions && (versions.find((version) => version < to) ?? 0));
  const read = useRead(COUNTS, from === undefined ? undefined : { graph, from, to }, { isCostly: true });
  return (
    <>
      <Group gap="xs" mb="md">
        <VersionSelect label="From" value={from ?? 0} onChange={(version) => place.go(place.here({ from: version }))} />
        <ArrowRight size={16} />
        <VersionSelect label="To" value={to} onChange={(version) => place.go(place.here({ to: version }))} />
      </Group>
      <Loaded read={read}>
        {(data) => {
          const countOf = (part: Part): number => data.graph?.diff[part].totalCount ?? 0;
          const parts = (Object.keys(PARTS) as Part[]).filter(countOf);
          if (parts.length === 0) return <Empty title="These versions do not differ">Choose two others.</Empty>;
          const open = place.oneOf('part', parts) ?? parts[0];
          return (
            <div className="columns aside-first">
              <nav aria-label="Differences">
                {parts.map((part) => (
                  <NavLink
                    key={part}
                    component={Link}
                    href={place.here({ part })}
                    label={PARTS[part]}
                    rightSection={<Text span>{number(countOf(part))}</Text>}
                    aria-current={part === open ? 'page' : undefined}
                  />
                ))}
              </nav>
              <Differences key={open} part={open} totalCount={countOf(open)} between={{ graph, from: from!, to }} />
            </div>
          );
        }}
      </Loaded>
    </>
  );
}

interface DifferencesProps {
  part: Part;
  between: { graph: string; from: number; to: number };
  /** Known already, and slow to count for each page. */
  totalCount: number;
}

function Differences({ part, between, totalCount }: DifferencesProps): ReactNode {
  const pages = usePages(PART, { ...between, [part]: true }, ({ graph }): Connection<Difference> | undefined => {
    const page = graph?.diff[part];
    return page && { ...page, totalCount };
  });
  return (
    <Card component="section" aria-label={PARTS[part]}>
      <Title order={2} size="h3" mb="md">
        {PARTS[part]}
      </Title>
      <PagedRows pages={pages} empty={null}>
        {(difference) => (
          <div>
            <Row of={difference} />
          </div>
        )}
      </PagedRows>
    </Card>
  );
}

function Row({ of }: { of: Difference }): ReactNode {
  const place = usePlace();
  switch (of.__typename) {
    case 'Triple':
      return <Fact triple={of} />;
    case 'TripleChange':
      return <Pair before={<Fact triple={of.before} />} after={<Fact triple={of.after} />} />;
    case 'GraphEntity':
      return <Named {...of} />;
    case 'GraphEntityChange':
      return <Pair before={<Named {...of.before} />} after={<Named {...of.after} />} />;
    case 'GraphCorrection':
      return <Correction key={of.id} correction={of} />;
    case 'GraphSource':
      return <To href={place.here({ document: of.id })}>{of.name}</To>;
    case 'GraphSourceChange':
      return <To href={place.here({ document: of.after.id })}>{of.after.name}</To>;
    case 'OntologyTermChange':
      return (
        <Text>
          <b>{of.label}</b> ({of.kind.toLowerCase()}) {of.change.toLowerCase()} {of.aspects.join(', ')}
        </Text>
      );
  }
}

const Named = (entity: FragmentOf<typeof NAMED>): ReactNode => (
  <Text>
    <TermLink term={entity} version={entity.version} />{' '}
    <Text span c="dimmed">
      {[labels(entity.types), entity.aliases.length > 0 && `also ${entity.aliases.join(', ')}`]
        .filter(Boolean)
        .join(' · ')}
    </Text>
  </Text>
);
