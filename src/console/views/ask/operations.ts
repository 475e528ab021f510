import { COMPUTATION, JUDGEMENT } from '../../../client/fragments.js';
import { graphql } from '../../../client/graphql.js';
import { FACT, TERM } from '../../remote/fragments.js';

export const PATH = graphql(
  `
    fragment Path on EvidencePath {
      steps {
        triple {
          ...Fact
        }
        qualifier {
          predicate {
            label
          }
          object {
            ...Term
          }
        }
      }
    }
  `,
  [FACT, TERM],
);

export const VERDICT = graphql(
  `
    fragment Judged on Verdict {
      ...Judgement
      term {
        ...Term
      }
      paths {
        ...Path
      }
    }
  `,
  [JUDGEMENT, TERM, PATH],
);

export const ANSWER = graphql(
  `
    query Answer($id: ID!, $isEditor: Boolean!) {
      graphAnswer(id: $id) {
        id
        question
        version
        outcome
        text
        reason
        truncated
        sources
        threshold
        evidenceStands
        usage {
          llmCalls
          promptTokens
          completionTokens
        }
        topics {
          iri
        }
        rounds {
          number
          verdicts {
            answer
            status
          }
        }
        accepted {
          ...Judged
        }
        rejected {
          ...Judged
        }
        marks @include(if: $isEditor) {
          verdict {
            answer
          }
          answerIsRight
        }
        computation {
          ...Computation
        }
        disagreements {
          subject
          predicate
          sides {
            triple {
              ...Fact
            }
          }
        }
      }
    }
  `,
  [VERDICT, COMPUTATION, FACT],
);
