import { Field, Float, Int, ObjectType } from 'type-graphql';

@ObjectType({ description: 'Token counts are floats because they outgrow 32 bits.' })
export class TokenUsage {
  @Field(() => Int) llmCalls!: number;
  @Field(() => Float) promptTokens!: number;
  @Field(() => Float) completionTokens!: number;
}
