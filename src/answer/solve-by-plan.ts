import type { Ask } from '../inference/chat.js';
import { UserError } from '../runtime/user-error.js';
import { isAboutFocus } from './asked-kind.js';
import { planByChat } from './compute/chat-planner.js';
import { compute } from './compute/computation.js';
import { linksUnder, type Plan } from './compute/plan.js';
import type { Planner } from './compute/read/planner.js';
import { NotComputed, UnknownWords } from './compute/refusal.js';
import { disagreementsOn } from './disagreement.js';
import type { Knowledge } from './knowledge.js';
import type { Solution } from './solve.js';
import { acceptedOf } from './verdict.js';

export type Outcome = Omit<Solution, 'usage'>;

interface Ways {
  byNetwork(): Promise<Outcome>;
  /** A chat model that may write a plan. */
  ask?: Ask;
}

const NOTHING = { truncated: false, topics: [], rounds: [], disagreements: [] };

const hasOperands = ({ rounds }: Outcome): boolean => rounds.flat().length > 0;

/**
 * Chooses between a plan and the network. The network cannot count, compare or negate, and a plan knows fewer wordings,
 * so each question goes first to the one that its form suits, and to the other only where that drops nothing.
 */
export async function solveEitherWay(
  planner: Planner,
  knowledge: Knowledge,
  { byNetwork, ask }: Ways,
): Promise<Outcome> {
  const { sketch } = planner;
  const byRules = (): Promise<Outcome> => solveByPlan(planner, knowledge);
  const byAny = (): Promise<Outcome> => solveByPlan(planner, knowledge, ask);
  if (sketch.needsPlan) return byAny();

  if (!sketch.mayNeedPlan) {
    const listed = planner.asksForList && sketch.givens.length !== 1 ? await byRules() : undefined;
    if (listed && hasOperands(listed)) return listed;
    const found = await byNetwork();
    const isWhole = found.outcome === 'FAILED' || (found.outcome === 'ANSWERED' && !found.truncated);
    if (isWhole || !(planner.asksForList || found.truncated || planner.explainer.typeMentions.length > 0)) return found;
    const computed = await (planner.asksForList ? byAny() : byRules());
    // An empty list says less than the network's reason, unless the network found nothing to start from.
    const isBetter = planner.asksForList || found.truncated ? hasOperands(computed) : false;
    const isClearer = found.topics.length === 0 && (planner.asksForList || computed.outcome === 'NO_ANSWER');
    return isBetter || (isClearer && found.outcome === 'NO_ANSWER' && sketch.givens.every(({ names }) => !names))
      ? computed
      : found;
  }

  const plan = await planner
    .plan()
    .catch((error) => (error instanceof NotComputed ? undefined : Promise.reject(error)));
  const isLookup = plan?.kind === 'SUM' && plan.things.oneOf?.length === 1;
  if (plan && !isLookup) return byRules();
  const found = await byNetwork();
  const accepted = acceptedOf(found.rounds.flat());
  const wantsOne = isLookup || sketch.asks.startsWith('how') || sketch.givens.some(({ measure }) => measure);
  const isOne = accepted.length === 1 || (accepted.length > 1 && found.disagreements.length > 0);
  const stands = wantsOne ? isOne && (isLookup || isAboutFocus(accepted[0], planner)) : accepted.length > 0;
  return stands || found.outcome === 'FAILED' ? found : byAny();
}

async function solveByPlan(planner: Planner, knowledge: Knowledge, ask?: Ask): Promise<Outcome> {
  try {
    const { plan, note }: { plan: Plan; note?: string } = await planner.plan().then(
      (own) => ({ plan: own }),
      (error) =>
        ask && error instanceof UnknownWords ? planByChat(planner, error, knowledge, ask) : Promise.reject(error),
    );
    const unread = (await knowledge.countUnreadSources?.()) ?? 0;
    const { operands, reason, ...computed } = await compute(plan, { ...knowledge, select: knowledge.select! }, unread);
    const named = [plan.things, ...linksUnder(plan.things).map(({ to }) => to)].flatMap(({ oneOf = [] }) => oneOf);
    const topics = named.filter((term) => typeof term === 'string');
    return {
      ...computed,
      outcome: 'COMPUTED',
      reason: note ? `${note} ${reason}` : reason,
      topics,
      rounds: [operands],
    };
  } catch (error) {
    // The chat model failed, or the query was stopped.
    if (error instanceof UserError && error.code !== 'STALE_VERSION')
      return { ...NOTHING, outcome: 'FAILED', reason: error.message };
    if (!(error instanceof NotComputed)) throw error;
    const disagreements = await disagreementsOn(knowledge, error.disputed);
    return { ...NOTHING, outcome: 'NO_ANSWER', reason: `No answer could be computed. ${error.message}`, disagreements };
  }
}
