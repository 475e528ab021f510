import { Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import { acceptedOf, isSupported } from '../../answer/verdict.js';
import { roundsOf, type StoredVerdict } from '../../jobs/stored-verdict.js';
import type { Answer } from '../../store/answers.js';
import type { GraphState } from '../../store/states.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { entityOf, GraphEntity } from './facts.js';
import { TokenUsage } from './usage.js';
import { Verdict } from './verdict.js';

const Outcome = enumType(
  'GraphAnswerOutcome',
  ['PENDING', 'ANSWERED', 'NO_ANSWER', 'FAILED'],
  'NO_ANSWER: the graph supports none.',
);

@ObjectType()
export class RefinementRound {
  @Field(() => Int, { description: 'From 1.' }) number!: number;
  @Field(() => [Verdict]) verdicts!: Verdict[];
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
      'Why there is no answer, why the refinement failed, or which entity a part of a name or a typo was taken for.',
  })
  readonly reason: string | null;
  @Field(() => Boolean, { description: 'The graph may hold more answers than `accepted` lists.' })
  readonly truncated: boolean;
  @Field(() => TokenUsage) readonly usage: TokenUsage;

  private constructor(
    private readonly state: GraphState,
    private readonly answer: Answer,
  ) {
    ({ id: this.id, question: this.question, version: this.version, outcome: this.outcome } = answer);
    ({ text: this.text, reason: this.reason, truncated: this.truncated } = answer);
    this.usage = answer;
  }

  static async of(answer: Answer, { store, loaders }: Context): Promise<GraphAnswer> {
    return new GraphAnswer(
      await store.states.at((await loaders.graphById.load(answer.graphId))!, answer.version),
      answer,
    );
  }

  @Field(() => [GraphEntity])
  get topics(): GraphEntity[] {
    return this.answer.topics.map((iri) => entityOf(this.state, iri));
  }

  @Field(() => [Verdict], { description: 'Verified terms only, the safest first.' })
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

  @Field(() => [RefinementRound], { description: 'An answer is judged once, in the round that proposed it.' })
  get rounds(): RefinementRound[] {
    return roundsOf(this.answer).map((round, at) => ({ number: at + 1, verdicts: this.verdicts(round) }));
  }

  private verdicts(stored: StoredVerdict[]): Verdict[] {
    return stored.map((verdict) => new Verdict(this.state, verdict));
  }
}

@ObjectType({ description: 'A round, or at the end the answer.' })
export class RefinementEvent {
  @Field(() => String) cursor!: string;
  @Field(() => RefinementRound, { nullable: true }) round?: RefinementRound;
  @Field(() => GraphAnswer, { nullable: true }) answer?: GraphAnswer;
}
