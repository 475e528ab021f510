import type { Client } from '../../client/client.js';
import { JUDGEMENT } from '../../client/fragments.js';
import { graphql, type FragmentOf, type ResultOf, type VariablesOf } from '../../client/graphql.js';
import { allNodes } from '../../client/pages.js';
import type { Given } from '../../evaluate/match.js';
import type { Reply } from '../../evaluate/score.js';
import { UserError } from '../../runtime/user-error.js';

const ITEM = graphql(
  `
    fragment Item on Verdict {
      ...Judgement
      term {
        __typename
        ... on GraphEntity {
          iri
          label
          aliases
        }
        ... on GraphLiteral {
          label
          value
          unit
        }
      }
    }
  `,
  [JUDGEMENT],
);

const ASK = graphql(
  `
    query ($input: AskGraphInput!) {
      askGraph(input: $input) {
        id
        outcome
        text
        reason
        truncated
        threshold
        accepted {
          ...Item
        }
        rejected {
          ...Item
        }
        computation {
          kind
          value
          unit
        }
      }
    }
  `,
  [ITEM],
);

const OPERANDS = graphql(
  `
    query ($id: ID!, $after: String) {
      graphAnswer(id: $id) {
        computation {
          operands(first: 1000, after: $after) {
            nodes {
              ...Item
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
  [ITEM],
);

type Answer = ResultOf<typeof ASK>['askGraph'];

/** An answer that the threshold let through or held back. */
export interface Candidate extends Given {
  risk: number;
  /** What `markVerdict` knows it by. */
  handle: string;
}

export interface ServerReply extends Reply {
  /** The stored answer's. Absent if the question failed. */
  id?: string;
  text: string | null;
  /** Why there is no answer, or how the question was read. */
  reason: string | null;
  threshold?: number;
  candidates: Candidate[];
}

/** One question's own faults. Any other would fail them all. */
const OWN_FAULT =
  /^(?:BAD_USER_INPUT|LIMIT_EXCEEDED|ENTITY_NOT_FOUND|SOURCE_NOT_FOUND|CHAT_MODEL_FAILED|INTERNAL_SERVER_ERROR)$/;

function givenOf({ answer, term }: FragmentOf<typeof ITEM>): Given {
  if (term?.__typename === 'GraphEntity') return { names: [term.label, ...term.aliases, term.iri] };
  return term ? { names: [term.label], value: { value: term.value, unit: term.unit } } : { names: [answer] };
}

const candidateOf = (item: FragmentOf<typeof ITEM>): Candidate => ({
  ...givenOf(item),
  risk: item.hallucinationRisk!,
  handle: item.term?.__typename === 'GraphEntity' ? item.term.iri : item.answer,
});

async function computed(
  client: Client,
  id: string,
  { kind, value, unit }: NonNullable<Answer['computation']>,
): Promise<Given[]> {
  if (value !== null)
    return [{ names: [unit ? `${value} ${unit}` : value], value: { value, unit }, isInexact: kind === 'AVERAGE' }];
  const items = await allNodes(
    async (after) => (await client.request(OPERANDS, { id, after })).graphAnswer!.computation!.operands,
  );
  return items.map(givenOf);
}

/** Asks the server, and gives its answer as it is scored. The time is that of the first response. */
export async function replyTo(client: Client, input: VariablesOf<typeof ASK>['input']): Promise<ServerReply> {
  const began = performance.now();
  let answer: Answer;
  try {
    answer = (await client.request(ASK, { input })).askGraph;
  } catch (error) {
    if (!(error instanceof UserError && OWN_FAULT.test(error.code))) throw error;
    const milliseconds = performance.now() - began;
    return { outcome: 'FAILED', answers: [], candidates: [], text: null, reason: error.message, milliseconds };
  }
  const { id, outcome, text, reason, threshold, truncated, computation } = answer;
  const reply = { id, text, reason, threshold, milliseconds: performance.now() - began };
  if (computation) {
    const answers = await computed(client, id, computation);
    return { ...reply, outcome: 'ANSWERED', answers, candidates: [] };
  }
  const answers = answer.accepted.map(candidateOf);
  const flagged = answer.rejected.filter((item) => item.status === 'FLAGGED' && !item.reason);
  return {
    ...reply,
    outcome: outcome === 'ANSWERED' ? outcome : outcome === 'NO_ANSWER' ? 'REFUSED' : 'FAILED',
    answers,
    isPartial: truncated,
    candidates: [...answers, ...flagged.map(candidateOf)],
  };
}
