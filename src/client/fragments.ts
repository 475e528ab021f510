import { graphql } from './graphql.js';

// What every client reads of these types. Each adds the evidence in the form that it shows.

export const JUDGEMENT = graphql(`
  fragment Judgement on Verdict {
    answer
    status
    hallucinationRisk
    reason
  }
`);

export const CLAIM = graphql(`
  fragment Claim on TextClaim {
    text
    start
    end
    status
    reason
  }
`);

export const COMPUTATION = graphql(`
  fragment Computation on GraphComputation {
    kind
    reading
    sparql
    value
    unit
    unreadSources
    unmappedFacts
    incomparableFacts
    undecidedMembers
  }
`);

export const TRIPLE_COPY = graphql(`
  fragment Copy on TripleCopy {
    subject
    predicate
    object
    qualifiers {
      predicate
      object
    }
  }
`);
