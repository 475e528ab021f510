import { Alert, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { useRead } from '../../remote/hooks.js';
import { Opener } from '../../parts/form.js';
import { Page, Sections, To } from '../../parts/page.js';
import { MergeDialog, SplitDialog } from '../../parts/regroup.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Corrections } from './corrections.js';
import { Diff } from './diff.js';
import { Discard, Publish } from './publish.js';
import { Review } from './review.js';
import { Versions } from './versions.js';

const WAITING = graphql(`
  query WaitingReview($graph: String!) {
    graph(name: $graph) {
      head {
        reviewQueue(first: 0) {
          totalCount
        }
      }
    }
  }
`);

export default function Audit(): ReactNode {
  const [{ name, head, published, isAdmin }, place] = [useGraph(), usePlace()];
  const waiting = useRead(WAITING, { graph: name }).data?.graph?.head.reviewQueue.totalCount;
  const tools = (
    <Group gap={6}>
      <Opener label="Merge entities">{(close) => <MergeDialog onClose={close} />}</Opener>
      <Opener label="Split an entity">{(close) => <SplitDialog onClose={close} />}</Opener>
    </Group>
  );
  return (
    <Page title="Audit" about="Why the graph says what it says, and how to change that." tools={tools}>
      {head > published && (
        <Alert color="yellow" py="xs" role="status">
          <Group gap="xs">
            <Text flex={1} miw={240}>
              Version {head} is a draft. Readers get version {published}.{' '}
              <To href={place.at('audit', { tab: 'diff', from: published, to: head })}>See what would change</To>
            </Text>
            {isAdmin && (
              <>
                <Discard />
                <Publish number={head} variant="filled" />
              </>
            )}
          </Group>
        </Alert>
      )}
      <Sections
        keeps={[]}
        of={{
          corrections: { label: 'Corrections', content: <Corrections /> },
          review: { label: 'Review queue', count: waiting, content: <Review /> },
          diff: { label: 'Diff', content: <Diff /> },
          versions: { label: 'Versions', content: <Versions /> },
        }}
      />
    </Page>
  );
}
