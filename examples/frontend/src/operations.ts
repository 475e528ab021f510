import { graphql, type ResultOf } from 'gql.tada';

export const GRAPHS = graphql(`
  query Graphs {
    graphs(first: 1000) {
      nodes {
        name
      }
    }
  }
`);

export const START = graphql(`
  mutation Start($input: AskGraphInput!) {
    startRefinement(input: $input) {
      id
    }
  }
`);

export const PROGRESS = graphql(`
  subscription Progress($id: ID!, $after: String) {
    event: refinementProgress(id: $id, after: $after) {
      cursor
      round {
        number
        verdicts {
          answer
          status
          hallucinationRisk
          reason
        }
      }
      answer {
        question
        outcome
        version
        text
        reason
        truncated
        accepted {
          answer
          paths {
            steps {
              subject
              predicate
              object
              triple {
                evidence(first: 1) {
                  nodes {
                    text
                    source {
                      name
                    }
                  }
                }
              }
            }
          }
        }
      }
    }
  }
`);

export type RefinementEvent = ResultOf<typeof PROGRESS>['event'];
export type Round = NonNullable<RefinementEvent['round']>;
export type Answer = NonNullable<RefinementEvent['answer']>;
