import type { Ask } from '../inference/chat.js';
import type { Inquiry } from './inquiry.js';
import { chatProposer, networkProposer, type Proposer } from './proposers.js';
import { isSupported, type Verdict } from './verdict.js';

export type ProposerName = 'AUTO' | 'NETWORK' | 'LLM';

export interface Refinement {
  question: string;
  proposer: ProposerName;
  maxRounds: number;
  /** Absent when no chat model is to be asked. */
  ask?: Ask;
}

/** Below this risk a flagged answer was a near miss, and another proposer may find the right one. */
const NEAR_MISS = 0.9;

/**
 * Proposes, verifies, and feeds flagged answers back, until none is flagged or the rounds run out. Yields the
 * verdicts of each round after the `earlier` ones. An answer is judged once, so a flagged one never comes back.
 */
export async function* refine(
  inquiry: Inquiry,
  refinement: Refinement,
  earlier: Verdict[][] = [],
): AsyncGenerator<Verdict[]> {
  const rounds = [...earlier];
  while (rounds.length < refinement.maxRounds && (rounds.length === 0 || rounds.at(-1)!.some(isWrong))) {
    const judged = rounds.flat();
    const proposals = await proposerFor(refinement, judged)(inquiry, judged);
    if (proposals.length === 0) return;
    rounds.push(await inquiry.judge(proposals));
    yield rounds.at(-1)!;
  }
}

const isWrong = ({ status }: Verdict): boolean => status === 'FLAGGED' || status === 'NOT_IN_GRAPH';

function proposerFor({ question, proposer, ask }: Refinement, judged: Verdict[]): Proposer {
  const isStuck = !judged.some(isSupported) && judged.some(({ risk }) => risk !== undefined && risk < NEAR_MISS);
  return ask && (proposer === 'LLM' || (proposer === 'AUTO' && isStuck))
    ? chatProposer(question, ask)
    : networkProposer;
}

export interface Conclusion {
  /** The accepted answers in words. */
  text?: string;
  /** Why there is no answer. */
  reason?: string;
  /** The graph may hold more answers than were judged. */
  truncated: boolean;
}

export function conclude(inquiry: Inquiry, rounds: Verdict[][]): Conclusion {
  const verdicts = rounds.flat();
  const accepted = acceptedOf(verdicts).map(({ node }) => inquiry.subgraph.snapshot.nodes[node!].label);
  if (accepted.length === 0) {
    const obstacle = verdicts.find(({ reason }) => reason)?.reason;
    return {
      reason: obstacle ? `The question cannot be verified. ${obstacle}` : 'No fact in the graph answers the question.',
      truncated: false,
    };
  }
  const judged = new Set(verdicts.map(({ node }) => node));
  const truncated = inquiry.isCut || inquiry.ranking.some(({ node, logit }) => logit > 0 && !judged.has(node));
  return { text: new Intl.ListFormat('en').format(truncated ? [...accepted, 'more'] : accepted), truncated };
}

/** The safest first. */
export const acceptedOf = <Judged extends Pick<Verdict, 'status' | 'risk'>>(verdicts: Judged[]): Judged[] =>
  verdicts.filter(isSupported).sort((a, b) => a.risk! - b.risk!);
