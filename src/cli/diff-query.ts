import { graphql } from '../client/graphql.js';

const LABEL = graphql(`
  fragment Label on GraphTerm {
    ... on GraphEntity {
      label
    }
    ... on GraphLiteral {
      label
    }
  }
`);

export const TRIPLES = graphql(
  `
    fragment Triples on TripleConnection {
      totalCount
      pageInfo {
        endCursor
      }
      nodes {
        subject {
          label
        }
        predicate {
          label
        }
        object {
          ...Label
        }
        qualifiers {
          predicate {
            label
          }
          object {
            ...Label
          }
        }
      }
    }
  `,
  [LABEL],
);

export const ENTITY = graphql(`
  fragment Entity on GraphEntity {
    iri
    label
    aliases
    types {
      label
    }
  }
`);

const SOURCES = graphql(`
  fragment Sources on GraphSourceConnection {
    totalCount
    pageInfo {
      endCursor
    }
    nodes {
      name
    }
  }
`);

const CORRECTIONS = graphql(`
  fragment Corrections on GraphCorrectionConnection {
    totalCount
    pageInfo {
      endCursor
    }
    nodes {
      id
      summary
    }
  }
`);

/** Each list has its own cursor, under its own name. */
export const DIFF = graphql(
  `
    query (
      $graph: String!
      $from: Int!
      $to: Int!
      $first: Int!
      $addedSources: String
      $removedSources: String
      $changedSources: String
      $ontologyChanges: String
      $addedTriples: String
      $removedTriples: String
      $changedEntities: String
      $addedCorrections: String
      $removedCorrections: String
    ) {
      graph(name: $graph) {
        diff(from: $from, to: $to) {
          removedSources(first: $first, after: $removedSources) {
            ...Sources
          }
          addedSources(first: $first, after: $addedSources) {
            ...Sources
          }
          changedSources(first: $first, after: $changedSources) {
            totalCount
            pageInfo {
              endCursor
            }
            nodes {
              after {
                name
              }
            }
          }
          ontologyChanges(first: $first, after: $ontologyChanges) {
            totalCount
            pageInfo {
              endCursor
            }
            nodes {
              kind
              label
              change
              aspects
            }
          }
          removedTriples(first: $first, after: $removedTriples) {
            ...Triples
          }
          addedTriples(first: $first, after: $addedTriples) {
            ...Triples
          }
          changedEntities(first: $first, after: $changedEntities) {
            totalCount
            pageInfo {
              endCursor
            }
            nodes {
              before {
                ...Entity
              }
              after {
                ...Entity
              }
            }
          }
          removedCorrections(first: $first, after: $removedCorrections) {
            ...Corrections
          }
          addedCorrections(first: $first, after: $addedCorrections) {
            ...Corrections
          }
        }
      }
    }
  `,
  [TRIPLES, ENTITY, SOURCES, CORRECTIONS],
);
