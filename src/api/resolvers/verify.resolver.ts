import { Arg, Ctx, Field, InputType, Int, Query, Resolver } from 'type-graphql';
import { labelledGraph } from '../../graph/labelled-graph.js';
import { UserError } from '../../runtime/user-error.js';
import type { Context } from '../context.js';
import { AnswerVerification, Verdict, type Judged } from '../types/verdict.js';

const MAX_TRIPLES = 100_000;
const MAX_TEXT = 10_000;

@InputType()
class TripleInput {
  @Field(() => String) subject!: string;
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
}

@InputType({ description: 'Give `graph`, or `triples` that you retrieved yourself.' })
class VerifyAnswersInput {
  @Field(() => String, { nullable: true }) graph?: string | null;
  @Field(() => Int, { nullable: true }) version?: number | null;
  @Field(() => [TripleInput], { nullable: true }) triples?: TripleInput[] | null;
  @Field(() => String) question!: string;
  @Field(() => [String], { nullable: true }) topics?: string[] | null;
  @Field(() => [String]) answers!: string[];
}

async function judgedOf({ graph, version, triples, answers }: VerifyAnswersInput, { store }: Context): Promise<Judged> {
  if ((typeof graph === 'string') === Boolean(triples))
    throw new UserError('BAD_USER_INPUT', 'Answers are verified against one thing. Give either graph or triples.');
  if (triples && triples.length > MAX_TRIPLES)
    throw new UserError('LIMIT_EXCEEDED', `One call may bring ${MAX_TRIPLES} triples. Build a graph from more.`);
  const isLong = (text: string): boolean => text.length > MAX_TEXT;
  if (
    answers.some(isLong) ||
    triples?.some(({ subject, predicate, object }) => [subject, predicate, object].some(isLong))
  ) {
    throw new UserError(
      'LIMIT_EXCEEDED',
      `An answer, or a part of a triple, may have ${MAX_TEXT} characters. Shorten it.`,
    );
  }
  return triples ? { snapshot: await labelledGraph(triples) } : store.states.named(graph!, version);
}

@Resolver()
export class VerifyResolver {
  @Query(() => AnswerVerification, {
    description: 'Judges answers that came from anywhere. Calls no LLM and stores nothing.',
  })
  async verifyAnswers(
    @Arg('input', () => VerifyAnswersInput) input: VerifyAnswersInput,
    @Ctx() context: Context,
  ): Promise<AnswerVerification> {
    const { answerer, actor } = context;
    const judged = await judgedOf(input, context);
    const verdicts = await answerer.verify(
      judged.snapshot,
      'graph' in judged ? judged.graph.id : actor,
      input,
      input.answers,
    );
    return {
      verdicts: verdicts.map((verdict) => new Verdict(judged, verdict)),
      verifier: answerer.verifier.name,
      threshold: answerer.verifier.threshold,
    };
  }
}
