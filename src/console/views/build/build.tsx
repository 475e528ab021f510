import { Card, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { graphql } from '../../../client/graphql.js';
import { useRead } from '../../remote/hooks.js';
import { Page, Sections } from '../../parts/page.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Builds } from './builds.js';
import { HeldOut } from './held-out.js';
import { Intake } from './intake.js';
import { Progress } from './progress.js';
import { Settings } from './settings.js';
import { Sources } from './sources.js';

const RUNNING = graphql(`
  query RunningBuild($graph: String!) {
    graph(name: $graph) {
      builds(status: RUNNING, first: 1) {
        nodes {
          id
        }
      }
    }
  }
`);

export default function Build(): ReactNode {
  const [{ name }, place] = [useGraph(), usePlace()];
  const chosen = place.get('build');
  const read = useRead(RUNNING, chosen ? undefined : { graph: name });
  const running = read.isFetching ? undefined : read.data?.graph?.builds.nodes[0]?.id;
  return (
    <Page title="Build" about="Turn documents, tables and RDF into a new version of the graph.">
      <Stack gap="lg">
        {chosen && <Progress key={chosen} id={chosen} />}
        {running && <Redirect to={place.here({ build: running })} replace />}
        <Intake />
        <Card pt="xs">
          <Sections
            keeps={['build']}
            of={{
              sources: { label: 'Sources', content: <Sources /> },
              builds: { label: 'Builds', content: <Builds /> },
              'held-out': { label: 'Held-out facts', content: <HeldOut /> },
              settings: { label: 'Settings', content: <Settings /> },
            }}
          />
        </Card>
      </Stack>
    </Page>
  );
}
