import { graphql, type ResultOf } from '../../../client/graphql.js';
import { BUILD_PROGRESS, PAGE } from '../../remote/fragments.js';
import { BUILD } from './status.js';

export const REPORT = graphql(
  `
    query BuildReport($id: ID!, $first: Int, $after: String) {
      graphBuild(id: $id) {
        ...Build
        tokenBudget
        heldOutFacts
        usageByStage {
          stage
          usage {
            promptTokens
            completionTokens
          }
        }
        sources(first: 1000) {
          nodes {
            name
            passages
            extractedPassages
          }
        }
        problems(first: $first, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            source
            code
            message
          }
        }
      }
    }
  `,
  [BUILD, PAGE],
);

export type Report = NonNullable<ResultOf<typeof REPORT>['graphBuild']>;
export type BuildEvent = ResultOf<typeof BUILD_PROGRESS>['event'];
