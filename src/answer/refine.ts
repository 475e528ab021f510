import type { Inquiry } from './inquiry.js';
import { networkProposer, type Proposer } from './proposers.js';
import { acceptedOf, isSupported, type Verdict } from './verdict.js';

export type ProposerName = 'AUTO' | 'NETWORK' | 'LLM';

export interface Refinement {
  proposer: ProposerName;
  maxRounds: number;
  /** Absent when no chat model is to be asked. */
  chat?: Proposer;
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
  // The network gives a list whole, and a chat model often gives its first item.
  const isOpen = (): boolean =>
    rounds.length === 0 ||
    rounds.at(-1)!.some(isWrong) ||
    (refinement.proposer === 'LLM' && lacksAnswers(inquiry, rounds.flat()));
  while (rounds.length < refinement.maxRounds && isOpen()) {
    const judged = rounds.flat();
    const proposals = await proposerFor(refinement, judged)(inquiry, judged);
    if (proposals.length === 0) return;
    rounds.push(await inquiry.judge(proposals));
    yield rounds.at(-1)!;
  }
}

const isWrong = ({ status }: Verdict): boolean => status === 'FLAGGED' || status === 'NOT_IN_GRAPH';

function lacksAnswers({ likely }: Inquiry, judged: Verdict[]): boolean {
  const seen = new Set(judged.map(({ node }) => node));
  return likely.some((node) => !seen.has(node));
}

function proposerFor({ proposer, chat }: Refinement, judged: Verdict[]): Proposer {
  // An answer that failed for a stated reason was understood, and a second opinion would not change that.
  const isNearMiss = ({ risk, reason }: Verdict): boolean => !reason && risk !== undefined && risk < NEAR_MISS;
  const isStuck = !judged.some(isSupported) && judged.some(isNearMiss);
  return chat && (proposer === 'LLM' || (proposer === 'AUTO' && isStuck)) ? chat : networkProposer;
}

export interface Conclusion {
  /** The accepted answers in words. */
  text?: string;
  /** Why there is no answer, or how a name was read. */
  reason?: string;
  /** The graph may hold more answers than were judged. */
  truncated: boolean;
}

const LIST = new Intl.ListFormat('en');

export function conclude(inquiry: Inquiry, rounds: Verdict[][]): Conclusion {
  const verdicts = rounds.flat();
  const accepted = acceptedOf(verdicts);
  if (accepted.length === 0) {
    const obstacle = verdicts.find(({ reason }) => reason)?.reason;
    return {
      reason: obstacle ? `No answer could be verified. ${obstacle}` : 'No fact in the graph answers the question.',
      truncated: false,
    };
  }
  const truncated = inquiry.isCut || lacksAnswers(inquiry, verdicts);
  const labels = accepted.map(({ node }) => inquiry.subgraph.snapshot.nodes[node!].label);
  const text = LIST.format(truncated ? [...labels, 'more'] : labels);
  return { text, truncated, reason: accepted[0].reason };
}
