import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionType } from '../connection.js';

@ObjectType({ description: 'That a source was erased. It does not say which.' })
export class GraphErasure {
  @Field(() => Int, { description: 'The version that the erasure made.' }) version!: number | null;
  @Field(() => GraphQLDateTime) createdAt!: Date;
  @Field(() => String) actor!: string;
  @Field(() => String) reason!: string;
  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: "When the database's files had been rewritten without it.",
  })
  scrubbedAt!: Date | null;
}

export const GraphErasureConnection = connectionType('GraphErasure', () => GraphErasure);

@ObjectType()
export class GraphCheck {
  @Field(() => String) graph!: string;
  @Field(() => Int, { description: 'How many were checked.' }) versions!: number;
  @Field(() => [String], { description: 'Empty when all is as it was written.' }) faults!: string[];
}

@ObjectType({ description: 'The verifier on one graph, as people have marked it.' })
export class GraphVerifier {
  @Field(() => String) name!: string;
  @Field(() => Float, { description: 'The risk above which an answer is flagged.' }) threshold!: number;
  @Field(() => Float, { nullable: true, description: 'What the threshold was recalibrated for.' })
  targetPrecision?: number;
  @Field(() => String, { nullable: true }) calibratedBy?: string;
  @Field(() => Int) marks!: number;
  @Field(() => Int, { description: "The marks on supported verdicts that pass today's threshold." })
  supportedMarks!: number;
  @Field(() => Float, { nullable: true, description: 'The share of those that are right.' }) precision?: number;
  @Field(() => Float, { nullable: true, description: 'The lower end of its confidence interval.' })
  leastPrecision?: number;
}
