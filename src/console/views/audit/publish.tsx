import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { refresh } from '../../remote/cache.js';
import { announce } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { Dialog, Opener } from '../../parts/form.js';
import { useGraph } from '../../shell/graph.js';

const PUBLISH = graphql(`
  mutation Publish($input: GraphVersionInput!) {
    publishGraphVersion(input: $input) {
      id
    }
  }
`);
const DISCARD = graphql(`
  mutation Discard($input: DiscardGraphDraftsInput!) {
    discardGraphDrafts(input: $input) {
      id
    }
  }
`);

export function Publish({ number, variant }: { number: number; variant?: string }): ReactNode {
  const { name: graph, published } = useGraph();
  async function publish(): Promise<void> {
    await request(PUBLISH, { input: { graph, number } });
    announce(`Version ${number} is published.`);
    await refresh();
  }
  return (
    <Opener label="Publish" variant={variant}>
      {(close) => (
        <Dialog title={`Publish version ${number}`} verb="Publish" act={publish} onClose={close}>
          <Text>Readers, questions and exports move to it from version {published}.</Text>
        </Dialog>
      )}
    </Opener>
  );
}

export function Discard(): ReactNode {
  const { name: graph, head, published } = useGraph();
  return (
    <Opener label="Discard the drafts">
      {(close) => (
        <Dialog
          title="Discard the drafts"
          verb="Discard"
          isGrave
          act={() => request(DISCARD, { input: { graph, expectedHead: head } }).finally(refresh)}
          onClose={close}
        >
          <Text>Every version after {published} is deleted, with the answers given at it. This cannot be undone.</Text>
        </Dialog>
      )}
    </Opener>
  );
}
