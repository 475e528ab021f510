import { Field, Float, Int, ObjectType } from 'type-graphql';

@ObjectType({ description: 'How many graph patterns find matches among the valid triples. It says nothing of truth.' })
export class GraphPatternScore {
  @Field(() => Int) patterns!: number;
  @Field(() => Int, { description: 'How many patterns have a match.' }) matched!: number;
  @Field(() => Float, { description: 'The sum of `counts`.' }) matches!: number;
  @Field(() => Int, { description: 'The largest h such that h patterns have h matches or more.' }) hIndex!: number;
  @Field(() => Int, { description: 'How many patterns have 10 matches or more.' }) i10!: number;
  @Field(() => Int) i100!: number;
  @Field(() => [Int], { description: "Each pattern's matches, in order. Counting stops at 200,000." })
  counts!: number[];
}
