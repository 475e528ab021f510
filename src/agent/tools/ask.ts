import { z } from 'zod';
import { JUDGEMENT } from '../../client/fragments.js';
import { graphql, type ResultOf } from '../../client/graphql.js';
import { FACT, fact, factOf, factsAlong, PATH } from '../facts.js';
import { clip, counted, defineTool, graphName, sentences, sourceNames, summary, versionNumber } from '../tool.js';
import { MAX_REASON, verdict, verdictOf } from '../verdicts.js';

const ASK = graphql(
  `
    query Ask($input: AskGraphInput!, $quotes: Int = 1) {
      askGraph(input: $input) {
        outcome
        text
        reason
        truncated
        version
        accepted {
          ...Judgement
          paths {
            ...Path
          }
        }
        rejected {
          ...Judgement
        }
        computation {
          kind
          reading
          value
          unit
          operands(first: 1) {
            totalCount
          }
          unreadSources
          unmappedFacts
          incomparableFacts
          undecidedMembers
        }
        disagreements {
          sides {
            triple {
              ...Fact
            }
          }
        }
      }
    }
  `,
  [JUDGEMENT, PATH, FACT],
);

type Answer = ResultOf<typeof ASK>['askGraph'];

const SHOWN = { text: 4000, answers: 50, facts: 30, rejected: 5, disagreements: 5, sides: 4 };

const OPENINGS: Record<Answer['outcome'], string> = {
  ANSWERED: 'VERIFIED: the graph supports `answer`.',
  COMPUTED:
    'COMPUTED: `answer` was calculated from the facts in the graph, and holds for those alone. Check that `computation.reading` is what was asked.',
  NO_ANSWER:
    'NO VERIFIED ANSWER: say that the graph gives none, and do not guess one. This does not mean "no" or "zero".',
  FAILED: 'FAILED: the search for an answer broke off, so nothing may be concluded from what is missing.',
  PENDING: 'NO ANSWER YET: ask again.',
};

/** Each way in which the answer may be less than the whole truth. */
function gapsOf({ computation, truncated }: Answer): string[] {
  const { unreadSources = 0, unmappedFacts = 0, incomparableFacts = 0, undecidedMembers = 0 } = computation ?? {};
  return [
    unreadSources > 0 && `${counted(unreadSources, 'source')} could not be read in full`,
    unmappedFacts > 0 && `${counted(unmappedFacts, 'fact')} with an unmapped predicate may bear on it`,
    incomparableFacts > 0 && `${counted(incomparableFacts, 'fact')} could not be compared with the rest`,
    undecidedMembers > 0 && `${counted(undecidedMembers, 'member')} could not be counted in or out`,
    truncated && 'the graph may hold more answers',
  ].filter((gap) => gap !== false);
}

function summaryOf(answer: Answer, isCut: boolean): string {
  const { outcome, reason, rejected, disagreements } = answer;
  const gaps = gapsOf(answer);
  // These come first, so that a reader who stops at the first word does not take the answer for settled.
  return sentences(
    disagreements.length > 0 &&
      `DISPUTED: the sources disagree on ${counted(disagreements.length, 'point')}. Report every side in \`disagreements\`, and do not pick one.`,
    gaps.length > 0 && `MAY BE INCOMPLETE: ${gaps.join('; ')}. Say so with the answer.`,
    OPENINGS[outcome],
    reason !== null && (outcome === 'NO_ANSWER' || outcome === 'FAILED' ? '`reason` says why.' : 'Mind `reason`.'),
    rejected.length > 0 && 'What is in `rejected` failed verification, and must not be given as an answer.',
    isCut && 'The result is too long to show in full, so do not count or total its lists. Ask more narrowly.',
  );
}

export const ask = defineTool({
  name: 'ask',
  title: 'Ask a graph',
  description:
    'Answers a question from a knowledge graph, with the source sentences. Every answer is verified against the graph, and a question that it cannot support is refused. Ask one short question in English that names an entity, such as "Who founded Orvane Robotics?". It also counts, sums, ranks and compares, so never work such results out from `search`.',
  input: z.strictObject({
    graph: graphName,
    question: z.string().min(1).describe('One question, with names in place of pronouns.'),
    topics: z
      .array(z.string())
      .optional()
      .describe('Labels or IRIs of the entities that it names. Needed only to tell namesakes apart.'),
    sources: sourceNames,
    version: versionNumber,
  }),
  output: z.object({
    summary,
    outcome: z.enum(['ANSWERED', 'COMPUTED', 'NO_ANSWER', 'FAILED', 'PENDING']),
    answer: z.string().nullable().describe('In words. Null when the graph supports none.'),
    reason: z.string().optional().describe('Why there is no answer, how the question was read, and what was left out.'),
    computation: z
      .object({
        kind: z.string(),
        reading: z.string().describe('What was calculated.'),
        value: z.string().nullable().describe('Null for a list or a ranking.'),
        unit: z.string().nullable(),
        totalOperands: z.int(),
        operands: z.array(z.string()).describe('What was counted, added or compared. For a list, the answers.'),
        unreadSources: z.int(),
        unmappedFacts: z.int(),
        incomparableFacts: z.int(),
        undecidedMembers: z.int(),
      })
      .optional(),
    disagreements: z.array(z.object({ sides: z.array(fact) })).describe('Facts that cannot all be true.'),
    accepted: z.array(verdict).describe('The verified answers. Empty for a computed one.'),
    evidence: z.array(fact),
    rejected: z.array(verdict).describe('These are NOT answers.'),
    version: z.int(),
  }),
  hasFailed: ({ outcome }) => outcome === 'FAILED',
  async run(api, input) {
    const { askGraph: answer } = await api.request(ASK, { input });
    const { outcome, text, reason, computation, disagreements, accepted, rejected, version } = answer;
    const evidence = factsAlong(accepted.flatMap(({ paths }) => paths));
    const shown = accepted.slice(0, SHOWN.answers).map(verdictOf);
    const isCut =
      (text?.length ?? 0) > SHOWN.text ||
      accepted.length > SHOWN.answers ||
      evidence.length > SHOWN.facts ||
      disagreements.length > SHOWN.disagreements ||
      disagreements.some(({ sides }) => sides.length > SHOWN.sides);
    return {
      summary: summaryOf(answer, isCut),
      outcome,
      answer: text && clip(text, SHOWN.text),
      ...(reason && { reason: clip(reason, MAX_REASON) }),
      ...(computation && {
        computation: {
          ...computation,
          totalOperands: computation.operands.totalCount,
          operands: shown.map(({ answer }) => answer),
        },
      }),
      disagreements: disagreements.slice(0, SHOWN.disagreements).map(({ sides }) => ({
        sides: sides.slice(0, SHOWN.sides).flatMap(({ triple }) => (triple ? factOf(triple) : [])),
      })),
      // An operand marked SUPPORTED would read as an answer.
      accepted: computation ? [] : shown,
      evidence: evidence.slice(0, SHOWN.facts),
      rejected: rejected.slice(0, SHOWN.rejected).map(verdictOf),
      version,
    };
  },
});
