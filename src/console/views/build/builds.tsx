import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { To } from '../../parts/page.js';
import { Grid, Paged } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { number, time, tokensOf } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { BUILD, BuildStatus, titleOf } from './status.js';

const BUILDS = graphql(
  `
    query Builds($graph: String!, $first: Int, $after: String) {
      graph(name: $graph) {
        builds(first: $first, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            ...Build
          }
        }
      }
    }
  `,
  [BUILD, PAGE],
);

export function Builds(): ReactNode {
  const place = usePlace();
  const pages = usePages(BUILDS, { graph: useGraph().name }, (data) => data.graph?.builds);
  return (
    <Paged pages={pages} empty={<Empty title="No builds yet">Each change to the graph is a build.</Empty>}>
      {(builds) => (
        <Grid
          head={['Build', 'Status', 'Version', 'Tokens', 'By', 'Started']}
          rows={builds.map((build) => [
            <To href={place.here({ build: build.id })}>{titleOf(build)}</To>,
            <BuildStatus {...build} />,
            build.dryRun ? null : build.version?.number,
            number(tokensOf(build.usage)),
            build.actor,
            time(build.createdAt),
          ])}
        />
      )}
    </Paged>
  );
}
