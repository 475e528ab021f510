import type { Client } from '../client/client.js';
import { COMPUTATION, JUDGEMENT } from '../client/fragments.js';
import { graphql, type ResultOf, type VariablesOf } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { headingOf, sayPaths, saySteps, STEP, VERDICT, type Verdict } from './evidence.js';
import { isJson, say, sayRest, type Outcome } from './output.js';

const ASK = graphql(
  `
    query ($input: AskGraphInput!) {
      askGraph(input: $input) {
        id
        question
        version
        outcome
        text
        reason
        truncated
        threshold
        accepted {
          ...Judged
        }
        rejected {
          ...Judgement
        }
        disagreements {
          subject
          predicate
          sides {
            ...Step
          }
        }
        computation {
          ...Computation
          operands(first: 1) {
            totalCount
          }
        }
      }
    }
  `,
  [VERDICT, JUDGEMENT, COMPUTATION, STEP],
);

const OPERANDS = graphql(
  `
    query ($id: ID!, $first: Int!, $after: String) {
      graphAnswer(id: $id) {
        computation {
          operands(first: $first, after: $after) {
            nodes {
              ...Judged
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    }
  `,
  [VERDICT],
);

type Answer = ResultOf<typeof ASK>['askGraph'];

export type Asking = Pick<VariablesOf<typeof ASK>['input'], 'version' | 'proposer'>;

const [ACCEPTED_SHOWN, REJECTED_SHOWN] = [20, 5];

export async function ask(
  client: Client,
  graph: string,
  words: string[],
  options: Asking & { topic?: string[]; source?: string[]; limit?: number },
): Promise<Outcome> {
  const { topic: topics, source: sources, version, proposer, limit = isJson ? Infinity : ACCEPTED_SHOWN } = options;
  const input = { graph, question: words.join(' '), topics, sources, version, proposer };
  const { askGraph: answer } = await client.request(ASK, { input });
  const { id, outcome, computation } = answer;
  const total = computation?.operands.totalCount ?? answer.accepted.length;
  const accepted =
    Math.min(total, limit) <= answer.accepted.length
      ? answer.accepted.slice(0, limit)
      : await allNodes(
          async (after) =>
            (await client.request(OPERANDS, { id, first: 1000, after })).graphAnswer!.computation!.operands,
          limit,
        );
  sayAnswer(answer, accepted, total);
  const exits = {
    ANSWERED: 'success',
    COMPUTED: 'success',
    NO_ANSWER: 'notVerified',
    FAILED: 'failure',
    PENDING: 'failure',
  } as const;
  // At least one side of a disagreement is wrong.
  return { data: { ...answer, accepted }, exit: answer.disagreements.length > 0 ? 'notVerified' : exits[outcome] };
}

function sayAnswer(
  { text, reason, computation, disagreements, rejected }: Answer,
  accepted: Verdict[],
  total: number,
): void {
  say(text ?? 'No answer.');
  if (reason) say(reason);
  for (const { subject, predicate, sides } of disagreements) {
    say();
    say(`DISPUTED ${subject} | ${predicate}`);
    saySteps(sides);
  }
  for (const [at, verdict] of accepted.entries()) {
    if (at === 0 || accepted[at - 1].paths.length > 0) say();
    say(computation ? verdict.answer : headingOf(verdict));
    sayPaths(verdict.paths);
  }
  sayRest(accepted.length, total);
  if (rejected.length > 0) say();
  for (const verdict of rejected.slice(0, REJECTED_SHOWN)) say(headingOf(verdict));
}
