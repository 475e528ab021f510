import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql, type FragmentOf } from '../../../client/graphql.js';
import { counted, worded } from '../../parts/words.js';

export const BUILD = graphql(`
  fragment Build on GraphBuild {
    id
    status
    kind
    dryRun
    actor
    createdAt
    usage {
      llmCalls
      promptTokens
      completionTokens
    }
    first: sources(first: 1) {
      totalCount
      nodes {
        name
        isRemoved
      }
    }
    version {
      number
      consistency {
        triples
        validTriples
      }
    }
  }
`);

type Build = FragmentOf<typeof BUILD>;

const COLOURS = {
  QUEUED: 'gray',
  RUNNING: 'indigo',
  PAUSED: 'yellow',
  SUCCEEDED: 'teal',
  FAILED: 'red',
  CANCELLED: 'gray',
};

export const BuildStatus = ({ status }: Pick<Build, 'status'>): ReactNode => (
  <Badge color={COLOURS[status]}>{worded(status)}</Badge>
);

export const isUnderWay = (status?: Build['status']): boolean => status === 'QUEUED' || status === 'RUNNING';

export function titleOf({
  kind,
  dryRun,
  first: {
    totalCount,
    nodes: [one],
  },
}: Build): string {
  const sources = totalCount === 1 ? `${one.isRemoved ? 'Remove' : 'Add'} ${one.name}` : counted(totalCount, 'source');
  const title =
    kind === 'SOURCES' ? sources : kind === 'ONTOLOGY' ? 'New ontology' : kind === 'TERM' ? 'Map a term' : worded(kind);
  return dryRun ? `${title} (preview)` : title;
}
