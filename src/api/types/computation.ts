import { GraphQLJSON } from 'graphql-scalars';
import { Args, Ctx, Field, Int, ObjectType } from 'type-graphql';
import type { Computation } from '../../answer/compute/computation.js';
import { PLAN_KINDS } from '../../answer/compute/plan.js';
import type { Disagreement } from '../../answer/disagreement.js';
import type { Answer } from '../../store/answers.js';
import type { GraphState } from '../../store/states.js';
import { connectionType, PageArgs, pageOfVersion, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { EvidenceStep, Verdict } from './verdict.js';

const Kind = enumType('GraphComputationKind', PLAN_KINDS);

const VerdictConnection = connectionType('Verdict', () => Verdict);

@ObjectType({ description: 'How an answer was worked out, and what it leaves out.' })
export class GraphComputation {
  @Field(() => Kind) readonly kind: string;
  @Field(() => String, { description: "The plan in words, with the graph's own terms." }) readonly reading!: string;
  @Field(() => GraphQLJSON, { description: 'For people to inspect. Its shape may change.' }) readonly plan!: object;
  @Field(() => String, {
    description:
      "Gives the same result at this version's SPARQL endpoint, unless the question was limited to some sources.",
  })
  readonly sparql!: string;
  @Field(() => String, {
    nullable: true,
    description: 'A number, an ISO date, "true" or "false". Null for a list or a ranking.',
  })
  readonly value?: string;
  @Field(() => String, { nullable: true }) readonly unit?: string;
  @Field(() => Int, { description: 'The sources that were sent, and could not be read whole.' })
  readonly unreadSources!: number;
  @Field(() => Int, { description: 'The facts with an unmapped predicate that might have counted.' })
  readonly unmappedFacts!: number;
  @Field(() => Int, { description: 'The facts whose unit does not convert, or whose date is too coarse.' })
  readonly incomparableFacts!: number;
  @Field(() => Int, { description: 'The things that were left out for want of a fact, and may belong.' })
  readonly undecidedMembers!: number;

  constructor(
    private readonly state: GraphState,
    private readonly answer: Answer,
    computation: Computation,
  ) {
    Object.assign(this, computation);
    this.kind = computation.plan.kind;
  }

  @Field(() => VerdictConnection, {
    description:
      'All that was counted, added or compared, with its facts. For a list or a ranking, the answers in order.',
  })
  operands(@Args(() => PageArgs) args: PageArgs, @Ctx() { answerer }: Context): Promise<Page<Verdict>> {
    return pageOfVersion(args, this.answer.version, async () => {
      const operands = await answerer.operandsOf(this.answer, this.state);
      return { length: operands.length, at: (index) => new Verdict(this.state, operands.at(index)) };
    });
  }
}

@ObjectType({ description: 'Sources give one subject different values for a single-valued predicate.' })
export class GraphDisagreement {
  @Field(() => String) readonly subject: string;
  @Field(() => String) readonly predicate: string;
  @Field(() => [EvidenceStep], { description: "Each one's `triple` has its quotes." }) readonly sides: EvidenceStep[];

  constructor(state: GraphState, keys: Disagreement) {
    this.sides = keys.map((triple) => new EvidenceStep(state, { triple }));
    [{ subject: this.subject, predicate: this.predicate }] = this.sides;
  }
}
