import { Arg, Ctx, Field, InputType, Int, Query, Resolver } from 'type-graphql';
import { labelledGraph } from '../../graph/labelled-graph.js';
import { openGraph } from '../../ontology/load-graph.js';
import { textsIn } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import type { Context } from '../context.js';
import { TextVerification } from '../types/claim.js';
import { AnswerVerification, Verdict, type Judged } from '../types/verdict.js';

const MAX_TRIPLES = 100_000;
const MAX_TEXT = 10_000;

const ID = {
  nullable: true,
  description: 'Tells namesakes apart, and may stand for the entity in `topics` and `answers`.',
};

@InputType()
class TripleQualifierInput {
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
  @Field(() => String, ID) objectId?: string | null;
}

@InputType()
class TripleInput {
  @Field(() => String) subject!: string;
  @Field(() => String, ID) subjectId?: string | null;
  @Field(() => [String], { nullable: true }) subjectAliases?: string[] | null;
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
  @Field(() => String, ID) objectId?: string | null;
  @Field(() => [String], { nullable: true }) objectAliases?: string[] | null;
  @Field(() => [TripleQualifierInput], { nullable: true }) qualifiers?: TripleQualifierInput[] | null;
  @Field(() => String, { nullable: true, description: 'The sentence that it came from.' }) text?: string | null;
}

const EITHER = { description: 'Give `graph`, or `triples` that you retrieved yourself.' };

@InputType()
class FactsInput {
  @Field(() => String, { nullable: true }) graph?: string | null;
  @Field(() => Int, { nullable: true }) version?: number | null;
  @Field(() => [String], { nullable: true, description: "Names of the graph's sources. Only their facts are used." })
  sources?: string[] | null;
  @Field(() => [TripleInput], { nullable: true }) triples?: TripleInput[] | null;
}

@InputType(EITHER)
class VerifyAnswersInput extends FactsInput {
  @Field(() => String) question!: string;
  @Field(() => [String], { nullable: true }) topics?: string[] | null;
  @Field(() => [String]) answers!: string[];
}

@InputType(EITHER)
class VerifyTextInput extends FactsInput {
  @Field(() => String, { nullable: true, description: 'What the text replies to. A bare answer needs it.' })
  question?: string | null;
  @Field(() => String) text!: string;
}

async function judgedOf(
  { graph, version, sources, triples, answers }: FactsInput & { answers?: string[] },
  { store, actor }: Context,
): Promise<Judged> {
  if ((typeof graph === 'string') === Boolean(triples))
    throw new UserError('BAD_USER_INPUT', 'Answers are verified against one thing. Give either graph or triples.');
  if (triples && sources)
    throw new UserError('BAD_USER_INPUT', 'Only a stored graph has sources. Leave out sources, or give graph.');
  const facts = triples?.reduce((sum, { qualifiers }) => sum + 1 + (qualifiers?.length ?? 0), 0) ?? 0;
  if (facts > MAX_TRIPLES)
    throw new UserError(
      'LIMIT_EXCEEDED',
      `One call may bring ${MAX_TRIPLES} triples and qualifiers. Build a graph from more.`,
    );
  if (textsIn([answers, triples]).some(({ length }) => length > MAX_TEXT)) {
    throw new UserError(
      'LIMIT_EXCEEDED',
      `An answer, or a part of a triple, may have ${MAX_TEXT} characters. Shorten it.`,
    );
  }
  if (!triples) return store.states.limited(await store.states.named(graph!, version), sources);
  return { ...openGraph(await labelledGraph(triples)), texts: triples.map(({ text }) => text), actor };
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
    const { answerer } = context;
    const judged = await judgedOf(input, context);
    const { verdicts, threshold } = await answerer.verify(judged, input, input.answers);
    return {
      verdicts: verdicts.map((verdict) => new Verdict(judged, verdict)),
      verifier: answerer.network.card.name,
      threshold,
    };
  }

  @Query(() => TextVerification, {
    description: 'Judges each claim in a reply that came from anywhere. Calls no LLM and stores nothing.',
  })
  async verifyText(
    @Arg('input', () => VerifyTextInput) input: VerifyTextInput,
    @Ctx() context: Context,
  ): Promise<TextVerification> {
    const judged = await judgedOf(input, context);
    return new TextVerification(judged, await context.answerer.verifyText(judged, input));
  }
}
