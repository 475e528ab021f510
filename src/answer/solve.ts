import { isEntity } from '../graph/terms.js';
import { addUsage, NO_USAGE, type Ask, type Chat, type Usage } from '../inference/chat.js';
import { Priority } from '../inference/onnx.js';
import { UserError } from '../runtime/user-error.js';
import { mayNameKind, ofAskedKind } from './asked-kind.js';
import { chatProposer } from './chat-proposer.js';
import type { Computation } from './compute/computation.js';
import { Planner } from './compute/read/planner.js';
import {
  describeDisagreements,
  disagreementsOn,
  keysUnder,
  withDisagreements,
  type Disagreement,
} from './disagreement.js';
import type { Knowledge } from './knowledge.js';
import { meantBy } from './namesakes.js';
import { conclude, refine, type Conclusion, type ProposerName } from './refine.js';
import { solveEitherWay, type Outcome } from './solve-by-plan.js';
import { acceptedOf, isSupported, type Verdict } from './verdict.js';
import { checkQuery, type Query } from './verifier.js';

export interface Asked extends Query {
  maxRounds: number;
  proposer: ProposerName;
}

export interface Progress {
  /** The IRIs of the entities that the question was taken to be about. */
  topics: string[];
  rounds: Verdict[][];
  usage: Usage;
}

export interface Solution extends Progress, Conclusion {
  outcome: 'ANSWERED' | 'COMPUTED' | 'NO_ANSWER' | 'FAILED';
  computation?: Computation;
  disagreements: Disagreement[];
}

interface Solving {
  chat?: Chat;
  signal: AbortSignal;
  /** Wraps the calls to the chat model, to limit or charge them. */
  metered?(ask: Ask): Ask;
  earlier?: Omit<Progress, 'topics'>;
  onRound?(progress: Progress): Promise<void>;
}

export const DEFAULT_ROUNDS = 3;
const NO_REPLY = { text: '', cutOff: false, usage: NO_USAGE, seconds: 0 };
const MAX_ROUNDS = 10;
const MAX_VERIFIED = 10_000;

export function checkAsked(asked: Asked, chat?: Chat): void {
  const { maxRounds, proposer } = asked;
  checkQuery(asked);
  if (!(maxRounds >= 1 && maxRounds <= MAX_ROUNDS))
    throw new UserError('BAD_USER_INPUT', `maxRounds is ${maxRounds}. Give a number from 1 to ${MAX_ROUNDS}.`);
  if (proposer === 'LLM' && !chat)
    throw new UserError('NO_CHAT_MODEL', 'The proposer LLM needs a chat model. Set VOUCHGRAPH_LLM, or use AUTO.');
}

/** Answers a question, going on from the earlier rounds. */
export async function solve(
  knowledge: Knowledge,
  asked: Asked,
  { chat, signal, metered = (ask) => ask, earlier = { rounds: [], usage: NO_USAGE }, onRound }: Solving,
): Promise<Solution> {
  const progress: Progress = { topics: [], rounds: [...earlier.rounds], usage: addUsage(earlier.usage, NO_USAGE) };
  const counted: Ask = async (request) => {
    await chat!.profile();
    const reply = await chat!.asker(Priority.Question, signal)(request);
    progress.usage = addUsage(progress.usage, reply.usage);
    return reply;
  };
  // The local model takes seconds where the network takes milliseconds, so it proposes only when asked to.
  const ask = chat && (asked.proposer === 'LLM' || !chat.backend.local) ? metered(counted) : undefined;

  const planner = await Planner.of(asked, knowledge);
  const byNetwork = (): Promise<Outcome> => solveByNetwork(knowledge, asked, progress, { ask, onRound, planner });
  // A small model would rather guess a predicate than say that none fits.
  const planning: Ask | undefined =
    ask && (async (request) => ((await chat!.profile()).small ? NO_REPLY : ask(request)));
  const outcome = await (planner ? solveEitherWay(planner, knowledge, { byNetwork, ask: planning }) : byNetwork());
  return { ...outcome, usage: progress.usage };
}

async function solveByNetwork(
  knowledge: Knowledge,
  { question, topics: given, ...options }: Asked,
  progress: Progress,
  { ask, onRound, planner }: Pick<Solving, 'onRound'> & { ask?: Ask; planner?: Planner },
): Promise<Outcome> {
  const { verifier, snapshot } = knowledge;
  const inquiry = await verifier.inquire({ question, topics: given });
  if ('refusal' in inquiry)
    return { ...progress, outcome: 'NO_ANSWER', reason: inquiry.refusal, truncated: false, disagreements: [] };
  progress.topics = inquiry.subgraph.question.topics
    .flatMap(({ nodes }, topic) => (inquiry.promise > 0 ? meantBy(inquiry, topic) : nodes))
    .map((node) => snapshot.nodes[node])
    .filter((node) => isEntity(node))
    .map(({ iri }) => iri);
  const { rounds } = progress;
  let failure: Partial<Solution> | undefined;
  try {
    for await (const round of refine(
      inquiry,
      { ...options, chat: ask && chatProposer(question, verifier, ask) },
      rounds,
    )) {
      rounds.push(await withDisagreements(ofAskedKind(round, planner), knowledge));
      await onRound?.(progress);
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    failure = { outcome: 'FAILED', reason: error.message };
  }
  const accepted = acceptedOf(rounds.flat());
  const disagreements = await disagreementsOn(knowledge, keysUnder(accepted));
  const conclusion = conclude(inquiry, rounds);
  const dispute = disagreements.length > 0 && {
    text: `${conclusion.text} (the sources disagree)`,
    reason: describeDisagreements(disagreements, snapshot),
  };
  const outcome = accepted.length > 0 ? 'ANSWERED' : 'NO_ANSWER';
  return { ...progress, ...conclusion, ...dispute, outcome, disagreements, ...failure };
}

/** One verdict for each answer that came from elsewhere, in order. */
export async function judgeAnswers(knowledge: Knowledge, query: Query, answers: string[]): Promise<Verdict[]> {
  const { verifier, snapshot } = knowledge;
  checkQuery(query);
  if (answers.length > MAX_VERIFIED)
    throw new UserError('LIMIT_EXCEEDED', `One call may verify ${MAX_VERIFIED} answers. Send the rest in another.`);
  const inquiry = await verifier.inquire(query);
  const proposals = answers.map((answer) => ({ answer, nodes: snapshot.named(answer) }));
  if (!('refusal' in inquiry)) {
    const verdicts = await inquiry.judge(proposals);
    const mayAskKind = verdicts.some(isSupported) && (await mayNameKind(query.question, snapshot));
    const planner = mayAskKind ? await Planner.of(query, knowledge) : undefined;
    return withDisagreements(ofAskedKind(verdicts, planner), knowledge);
  }
  return proposals.map(({ answer, nodes: [node] }) => ({
    answer,
    node,
    status: 'UNVERIFIABLE',
    reason: inquiry.refusal,
    paths: [],
  }));
}
