import {
  Arg,
  Args,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { ProposerName } from '../../answer/refine.js';
import { DEFAULT_ROUNDS } from '../../answer/solve.js';
import { cleanLabel } from '../../graph/extraction.js';
import type { AskRequest } from '../../jobs/answerer.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Answer } from '../../store/answers.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { FollowArgs, positionOf } from '../follow.js';
import { tokenOf } from '../tokens.js';
import { GraphAnswer, RefinementEvent } from '../types/answer.js';
import { GraphVerifier } from '../types/upkeep.js';

const Proposer = enumType(
  'AnswerProposer',
  ['AUTO', 'NETWORK', 'LLM'],
  'AUTO starts with the network, and asks a hosted LLM after a near miss. It never waits for the local model.',
);

@InputType()
class AskGraphInput {
  @Field(() => String) graph!: string;
  @Field(() => Int, { nullable: true, description: 'The published version when absent.' }) version?: number | null;
  @Field(() => String) question!: string;
  @Field(() => [String], { nullable: true, description: 'Labels or IRIs. Found in the question when absent.' })
  topics?: string[] | null;
  @Field(() => [String], { nullable: true, description: 'Names of sources. Only their facts are used.' })
  sources?: string[] | null;
  @Field(() => Int, { nullable: true, defaultValue: DEFAULT_ROUNDS }) maxRounds!: number | null;
  @Field(() => Proposer, { nullable: true, defaultValue: 'AUTO' }) proposer!: ProposerName | null;
}

@InputType()
class MarkVerdictInput {
  @Field(() => ID, { description: "A stored answer's id." }) id!: string;
  @Field(() => String, { description: 'The field `answer` of one of its verdicts.' }) answer!: string;
  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether that answers the question, whatever the verdict was. Null takes the mark back.',
  })
  answerIsRight?: boolean | null;
}

@InputType()
class RecalibrateGraphVerifierInput {
  @Field(() => String) graph!: string;
  @Field(() => Float, {
    nullable: true,
    description: "From 0.5 to below 1. Null goes back to the verifier's own threshold.",
  })
  precision?: number | null;
}

async function requireAnswer(id: string, { store }: Context): Promise<Answer> {
  const answer = await store.answers.find(cleanLabel(id));
  if (answer) return answer;
  throw new UserError(
    'ANSWER_NOT_FOUND',
    `There is no answer ${quoted(id)}. Give the id that askGraph or startRefinement returned.`,
  );
}

const requestOf = (input: AskGraphInput): AskRequest => ({
  ...input,
  maxRounds: input.maxRounds ?? DEFAULT_ROUNDS,
  proposer: input.proposer ?? 'AUTO',
});

async function findAnswer(id: string, context: Context): Promise<GraphAnswer | null> {
  const answer = await context.store.answers.find(cleanLabel(id));
  return answer && GraphAnswer.of(answer, context);
}

@Resolver()
export class AnswerResolver {
  @Query(() => GraphAnswer, { nullable: true })
  graphAnswer(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<GraphAnswer | null> {
    return findAnswer(id, context);
  }

  @Query(() => GraphAnswer, {
    description:
      'Answers a question from a graph, and waits for the result. `startRefinement` does the same without waiting.',
  })
  async askGraph(
    @Arg('input', () => AskGraphInput) input: AskGraphInput,
    @Ctx() context: Context,
  ): Promise<GraphAnswer> {
    return GraphAnswer.of(await context.answerer.ask(requestOf(input), context.actor), context);
  }

  @Mutation(() => GraphAnswer)
  async startRefinement(
    @Arg('input', () => AskGraphInput) input: AskGraphInput,
    @Ctx() context: Context,
  ): Promise<GraphAnswer> {
    return GraphAnswer.of(await context.answerer.start(requestOf(input), context.actor), context);
  }

  @Mutation(() => GraphAnswer)
  async markVerdict(
    @Arg('input', () => MarkVerdictInput) input: MarkVerdictInput,
    @Ctx() context: Context,
  ): Promise<GraphAnswer> {
    const answer = await requireAnswer(input.id, context);
    await context.audit.mark(answer, input.answer, input.answerIsRight ?? null, context.actor);
    return GraphAnswer.of(answer, context);
  }

  @Mutation(() => GraphVerifier, { description: "Sets the graph's threshold from people's marks." })
  async recalibrateGraphVerifier(
    @Arg('input', () => RecalibrateGraphVerifierInput) { graph, precision }: RecalibrateGraphVerifierInput,
    @Ctx() { store, audit, actor }: Context,
  ): Promise<GraphVerifier> {
    return audit.recordOf(await audit.recalibrate(await store.graphs.require(graph), precision ?? null, actor));
  }

  @Subscription(() => RefinementEvent, {
    description: 'Replays the events after the cursor (all, without one), follows live, and ends with the answer.',
    subscribe: async ({ args, context }: { args: FollowArgs; context: Context }) =>
      context.store.answers.follow((await requireAnswer(args.id, context)).id, positionOf(args)),
  })
  async refinementProgress(
    @Root() event: { number: number; answer: Answer },
    @Args(() => FollowArgs) _args: FollowArgs,
    @Ctx() context: Context,
  ): Promise<RefinementEvent> {
    const answer = await GraphAnswer.of(event.answer, context);
    const round = answer.rounds.at(event.number - 1);
    return { cursor: tokenOf(answer.id, event.number), ...(round ? { round } : { answer }) };
  }
}
