import type { Inquiry, Proposal } from './inquiry.js';
import { isSupported, type Verdict } from './verdict.js';

/** Offers new answers, knowing the verdicts so far. */
export type Proposer = (inquiry: Inquiry, judged: Verdict[]) => Promise<Proposal[]> | Proposal[];

export const MAX_ANSWERS = 200;

/** Every node of a believable route, or failing that, those of the best route that is left. */
export const networkProposer: Proposer = ({ ranking, subgraph: { snapshot } }, judged) => {
  const seen = new Set(judged.map(({ node }) => node));
  const fresh = ranking.filter(({ node }) => !seen.has(node));
  // Once answers stand, a route that is merely next best adds none.
  const floor = judged.some(isSupported) ? 0 : Math.min(0, fresh[0]?.logit);
  return fresh
    .filter(({ logit }) => logit >= floor)
    .slice(0, MAX_ANSWERS)
    .map(({ node }) => ({ answer: snapshot.nodes[node].label, nodes: [node] }));
};
