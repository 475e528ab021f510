import { GraphQLDateTime } from 'graphql-scalars';
import { Ctx, Float, Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import { acceptedOf, isSupported } from '../../answer/verdict.js';
import { lostEvidence } from '../../jobs/answer-audit.js';
import { connectionType } from '../connection.js';
import { computationOf, roundsOf, type StoredVerdict } from '../../jobs/stored-verdict.js';
import type { Answer } from '../../store/answers.js';
import type { GraphState } from '../../store/states.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { GraphComputation, GraphDisagreement } from './computation.js';
import { entityOf, GraphEntity, Triple } from './facts.js';
import { TokenUsage } from './usage.js';
import { Verdict } from './verdict.js';

const Outcome = enumType(
  'GraphAnswerOutcome',
  ['PENDING', 'ANSWERED', 'COMPUTED', 'NO_ANSWER', 'FAILED'],
  'COMPUTED: a count, an amount, a ranking, a list or a yes or no, worked out from the graph. NO_ANSWER: the graph supports none.',
);

@ObjectType()
export class RefinementRound {
  @Field(() => Int, { description: 'From 1.' }) number!: number;
  @Field(() => [Verdict]) verdicts!: Verdict[];
}

@ObjectType({ description: "A person's word on whether a proposed answer is right, whatever the verdict was." })
class VerdictMark {
  @Field(() => Verdict) verdict!: Verdict;
  @Field(() => Boolean) answerIsRight!: boolean;
  @Field(() => String) actor!: string;
  @Field(() => GraphQLDateTime) createdAt!: Date;
}

@ObjectType()
@Directive('@key(fields: "id")')
export class GraphAnswer {
  @Field(() => ID) readonly id: string;
  @Field(() => String) readonly question: string;
  @Field(() => Int) readonly version: number;
  @Field(() => Outcome) readonly outcome: string;
  @Field(() => String, { nullable: true, description: 'The accepted answers in words. Null when there are none.' })
  readonly text: string | null;
  @Field(() => String, {
    nullable: true,
    description:
      'Why there is no answer, how the question or a name in it was read, what was left out, and where sources disagree.',
  })
  readonly reason: string | null;
  @Field(() => Boolean, { description: 'The graph may hold more answers than `accepted` lists.' })
  readonly truncated: boolean;
  @Field(() => TokenUsage) readonly usage: TokenUsage;
  @Field(() => GraphQLDateTime) readonly createdAt: Date;
  @Field(() => String, { description: 'Who asked.' }) readonly actor: string;
  @Field(() => String, { description: 'The name and version of the model that judged.' }) readonly verifier: string;
  @Field(() => Float, { description: 'The risk above which its answers were flagged.' }) readonly threshold: number;

  constructor(
    private readonly state: GraphState,
    private readonly answer: Answer,
  ) {
    ({ id: this.id, question: this.question, version: this.version, outcome: this.outcome } = answer);
    ({ text: this.text, reason: this.reason, truncated: this.truncated } = answer);
    ({ createdAt: this.createdAt, actor: this.actor, verifier: this.verifier, threshold: this.threshold } = answer);
    this.usage = answer;
  }

  static async of(answer: Answer, { store, loaders }: Context): Promise<GraphAnswer> {
    return new GraphAnswer(
      await store.states.at((await loaders.graphById.load(answer.graphId))!, answer.version),
      answer,
    );
  }

  get graphId(): string {
    return this.answer.graphId;
  }

  @Field(() => [String], { nullable: true, description: 'The names of those that it was limited to. Null for all.' })
  get sources(): string[] | undefined {
    return (this.answer.request as { sources?: string[] }).sources;
  }

  @Field(() => [GraphEntity])
  get topics(): GraphEntity[] {
    return this.answer.topics.map((iri) => entityOf(this.state, iri));
  }

  @Field(() => [Verdict], {
    description: 'Verified terms only, the safest first. For a computed answer, its first 200 operands.',
  })
  get accepted(): Verdict[] {
    return this.verdicts(acceptedOf(roundsOf(this.answer).flat()));
  }

  @Field(() => [Verdict])
  get rejected(): Verdict[] {
    return this.verdicts(
      roundsOf(this.answer)
        .flat()
        .filter((verdict) => !isSupported(verdict)),
    );
  }

  @Field(() => GraphComputation, { nullable: true, description: 'Null unless the outcome is COMPUTED.' })
  get computation(): GraphComputation | undefined {
    const computation = computationOf(this.answer);
    return computation && new GraphComputation(this.state, this.answer, computation);
  }

  @Field(() => [GraphDisagreement], { description: 'Those among the facts that it rests on. At most 100.' })
  get disagreements(): GraphDisagreement[] {
    return (this.answer.disagreements as string[][]).map((keys) => new GraphDisagreement(this.state, keys));
  }

  @Field(() => [RefinementRound], { description: 'An answer is judged once, in the round that proposed it.' })
  get rounds(): RefinementRound[] {
    return roundsOf(this.answer).map((round, at) => ({ number: at + 1, verdicts: this.verdicts(round) }));
  }

  @Field(() => [Triple], {
    description: 'The triples that its accepted verdicts rest on, and that the published version lacks.',
  })
  async lostEvidence(@Ctx() { store, loaders, answerer }: Context): Promise<Triple[]> {
    const graph = (await loaders.graphById.load(this.answer.graphId))!;
    const [then, now] = [this.state.snapshot, (await store.states.at(graph, graph.published)).snapshot];
    const keys = then === now ? [] : await answerer.evidenceOf(this.answer, this.state);
    return lostEvidence(keys, then, now).map((key) => new Triple(this.state, then.findTriple(key)!));
  }

  @Field(() => Boolean, { description: 'It has lost no evidence. The graph may have gained other answers since.' })
  async evidenceStands(@Ctx() context: Context): Promise<boolean> {
    return (await this.lostEvidence(context)).length === 0;
  }

  @Field(() => [VerdictMark])
  async marks(@Ctx() { loaders }: Context): Promise<VerdictMark[]> {
    const verdicts = this.verdicts(roundsOf(this.answer).flat());
    return (await loaders.marksOfAnswer.load(this.id)).map((mark) => ({
      ...mark,
      verdict: verdicts[mark.position],
      answerIsRight: mark.isRight,
    }));
  }

  private verdicts(stored: StoredVerdict[]): Verdict[] {
    return stored.map((verdict) => new Verdict(this.state, verdict));
  }
}

export const GraphAnswerConnection = connectionType('GraphAnswer', () => GraphAnswer);

@ObjectType({ description: 'A round, or at the end the answer.' })
export class RefinementEvent {
  @Field(() => String) cursor!: string;
  @Field(() => RefinementRound, { nullable: true }) round?: RefinementRound;
  @Field(() => GraphAnswer, { nullable: true }) answer?: GraphAnswer;
}
