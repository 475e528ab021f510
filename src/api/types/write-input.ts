import { Field, InputType, Int } from 'type-graphql';

/** What every change that makes a version may say. */
@InputType()
export class WriteInput {
  @Field(() => Int, {
    nullable: true,
    description: 'The change fails with STALE_VERSION unless this is the head when its turn comes.',
  })
  expectedHead?: number | null;
  @Field(() => String, { nullable: true, description: 'The same request with the same key returns the first build.' })
  idempotencyKey?: string | null;
  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description: "Makes no version, and fills the build's `preview`.",
  })
  dryRun?: boolean | null;
}

@InputType()
export class DecisionInput extends WriteInput {
  @Field(() => String, { description: 'Why, for the audit trail.' }) reason!: string;
}

@InputType()
export class GraphDecisionInput extends DecisionInput {
  @Field(() => String) graph!: string;
}
