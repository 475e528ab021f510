import { graphql } from '../../client/graphql.js';

export const TERM = graphql(`
  fragment Term on GraphTerm {
    __typename
    ... on GraphEntity {
      iri
      label
    }
    ... on GraphLiteral {
      label
    }
  }
`);

export const ENDS = graphql(
  `
    fragment Ends on Triple {
      subject {
        iri
        label
      }
      predicate {
        label
      }
      object {
        ...Term
      }
    }
  `,
  [TERM],
);

export const QUOTE = graphql(`
  fragment Quote on SourceQuote {
    text
    start
    end
    page
    source {
      id
      name
      mediaType
    }
  }
`);

export const FACT = graphql(
  `
    fragment Fact on Triple {
      id
      version
      ...Ends
      qualifiers {
        predicate {
          label
        }
        object {
          ...Term
        }
        violations {
          rule
          message
        }
      }
      violations {
        rule
        message
      }
      evidence(first: 3) {
        totalCount
        nodes {
          ...Quote
        }
      }
    }
  `,
  [ENDS, TERM, QUOTE],
);

export const PAGE = graphql(`
  fragment Page on PageInfo {
    hasNextPage
    endCursor
  }
`);

export const BUILD_PROGRESS = graphql(`
  subscription BuildProgress($id: ID!, $after: String) {
    event: graphBuildProgress(id: $id, after: $after) {
      cursor
      status
      stage
      done
      total
    }
  }
`);
