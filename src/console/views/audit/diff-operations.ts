import { graphql } from '../../../client/graphql.js';
import { FACT, PAGE } from '../../remote/fragments.js';
import { CORRECTION } from './correction.js';

export const NAMED = graphql(`
  fragment Named on GraphEntity {
    iri
    label
    version
    aliases
    types {
      label
    }
  }
`);

export const COUNTS = graphql(`
  query DiffCounts($graph: String!, $from: Int!, $to: Int!) {
    graph(name: $graph) {
      diff(from: $from, to: $to) {
        addedTriples(first: 0) {
          totalCount
        }
        removedTriples(first: 0) {
          totalCount
        }
        changedQualifiers(first: 0) {
          totalCount
        }
        addedEntities(first: 0) {
          totalCount
        }
        removedEntities(first: 0) {
          totalCount
        }
        changedEntities(first: 0) {
          totalCount
        }
        addedCorrections(first: 0) {
          totalCount
        }
        removedCorrections(first: 0) {
          totalCount
        }
        addedSources(first: 0) {
          totalCount
        }
        removedSources(first: 0) {
          totalCount
        }
        changedSources(first: 0) {
          totalCount
        }
        ontologyChanges(first: 0) {
          totalCount
        }
      }
    }
  }
`);

/** Gives the one part whose variable is true. */
export const PART = graphql(
  `
    query DiffPart(
      $graph: String!
      $from: Int!
      $to: Int!
      $first: Int
      $after: String
      $addedTriples: Boolean = false
      $removedTriples: Boolean = false
      $changedQualifiers: Boolean = false
      $addedEntities: Boolean = false
      $removedEntities: Boolean = false
      $changedEntities: Boolean = false
      $addedCorrections: Boolean = false
      $removedCorrections: Boolean = false
      $addedSources: Boolean = false
      $removedSources: Boolean = false
      $changedSources: Boolean = false
      $ontologyChanges: Boolean = false
    ) {
      graph(name: $graph) {
        diff(from: $from, to: $to) {
          addedTriples(first: $first, after: $after) @include(if: $addedTriples) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Fact
            }
          }
          removedTriples(first: $first, after: $after) @include(if: $removedTriples) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Fact
            }
          }
          changedQualifiers(first: $first, after: $after) @include(if: $changedQualifiers) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              before {
                ...Fact
              }
              after {
                ...Fact
              }
            }
          }
          addedEntities(first: $first, after: $after) @include(if: $addedEntities) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Named
            }
          }
          removedEntities(first: $first, after: $after) @include(if: $removedEntities) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Named
            }
          }
          changedEntities(first: $first, after: $after) @include(if: $changedEntities) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              before {
                ...Named
              }
              after {
                ...Named
              }
            }
          }
          addedCorrections(first: $first, after: $after) @include(if: $addedCorrections) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Correction
            }
          }
          removedCorrections(first: $first, after: $after) @include(if: $removedCorrections) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              ...Correction
            }
          }
          addedSources(first: $first, after: $after) @include(if: $addedSources) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              id
              name
            }
          }
          removedSources(first: $first, after: $after) @include(if: $removedSources) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              id
              name
            }
          }
          changedSources(first: $first, after: $after) @include(if: $changedSources) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              after {
                id
                name
              }
            }
          }
          ontologyChanges(first: $first, after: $after) @include(if: $ontologyChanges) {
            pageInfo {
              ...Page
            }
            nodes {
              __typename
              kind
              label
              change
              aspects
            }
          }
        }
      }
    }
  `,
  [FACT, NAMED, CORRECTION, PAGE],
);
