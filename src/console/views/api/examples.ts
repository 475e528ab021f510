import type { DocumentNode } from 'graphql';
import { graphql } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';

/** One of the graph's own facts, which the examples are about. */
export interface Seed {
  graph: string;
  entity: string;
  question: string;
  answer: string;
}

export interface Example {
  name: string;
  document: DocumentNode;
  variables(seed: Seed): Promise<object> | object;
  isForEditors?: true;
}

const START = graphql(`
  mutation StartExample($graph: String!, $question: String!) {
    startRefinement(input: { graph: $graph, question: $question }) {
      id
    }
  }
`);

export const EXAMPLES: Example[] = [
  {
    name: 'Ask',
    document: graphql(`
      query AskExample($graph: String!, $question: String!) {
        askGraph(input: { graph: $graph, question: $question }) {
          outcome
          text
          reason
          version
          accepted {
            answer
            status
            hallucinationRisk
            paths {
              steps {
                subject
                predicate
                object
                triple {
                  evidence {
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
    `),
    variables: ({ graph, question }) => ({ graph, question }),
  },
  {
    name: 'Verify answers',
    document: graphql(`
      query VerifyExample($graph: String!, $question: String!, $answers: [String!]!) {
        verifyAnswers(input: { graph: $graph, question: $question, answers: $answers }) {
          threshold
          verdicts {
            answer
            status
            hallucinationRisk
            reason
          }
        }
      }
    `),
    variables: ({ graph, question, answer }) => ({ graph, question, answers: [answer, 'Atlantis'] }),
  },
  {
    name: 'Stream an answer',
    document: graphql(`
      subscription StreamExample($id: ID!) {
        refinementProgress(id: $id) {
          cursor
          round {
            number
            verdicts {
              answer
              status
            }
          }
          answer {
            outcome
            text
          }
        }
      }
    `),
    variables: async ({ graph, question }) => (await request(START, { graph, question })).startRefinement,
  },
  {
    name: 'Read an entity',
    document: graphql(`
      query EntityExample($graph: String!, $entity: String!) {
        graph(name: $graph) {
          published {
            entity(label: $entity) {
              iri
              types {
                label
              }
              triples(first: 10) {
                totalCount
                nodes {
                  predicate {
                    label
                  }
                  object {
                    ... on GraphEntity {
                      label
                    }
                    ... on GraphLiteral {
                      value
                    }
                  }
                }
              }
            }
          }
        }
      }
    `),
    variables: ({ graph, entity }) => ({ graph, entity }),
  },
  {
    name: 'List corrections',
    document: graphql(`
      query CorrectionsExample($graph: String!) {
        graph(name: $graph) {
          corrections(first: 10) {
            totalCount
            nodes {
              action
              summary
              decidedBy
              actor
              violations {
                rule
                message
              }
            }
          }
        }
      }
    `),
    variables: ({ graph }) => ({ graph }),
    isForEditors: true,
  },
  {
    name: 'Estimate a build',
    document: graphql(`
      query EstimateExample($graph: String!, $text: String!) {
        estimateGraphBuild(input: { graph: $graph, sources: [{ name: "note.txt", text: $text }] }) {
          newPassages
          seconds
          usage {
            llmCalls
            promptTokens
            completionTokens
          }
          problems {
            code
            message
          }
        }
      }
    `),
    variables: ({ graph }) => ({ graph, text: 'Ann Lee founded Orvane in 2011.' }),
    isForEditors: true,
  },
];
