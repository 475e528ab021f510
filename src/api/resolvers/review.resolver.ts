import { Arg, Ctx, Field, ID, InputType, Int, Mutation, Resolver } from 'type-graphql';
import { decisionOnItem } from '../../jobs/review-queue.js';
import type { Context } from '../context.js';
import { GraphBuild } from '../types/build.js';
import { KnowledgeGraph } from '../types/graph.js';
import { DecisionInput } from '../types/write-input.js';
import { reviewItemNamed, startChange, triplesNamed } from './change.js';
import { GraphVersionInput } from './history.resolver.js';

@InputType()
class SetGraphReviewInput {
  @Field(() => String) graph!: string;
  @Field(() => Boolean) review!: boolean;
}

@InputType()
class DiscardGraphDraftsInput {
  @Field(() => String) graph!: string;
  @Field(() => Int, { nullable: true }) expectedHead?: number | null;
}

@InputType()
class DecideGraphReviewItemInput extends DecisionInput {
  @Field(() => ID) id!: string;
  @Field(() => Boolean, { description: 'False reverts its correction, or retracts its triples.' }) accept!: boolean;
  @Field(() => [ID], { nullable: true, description: 'For rejecting a contradiction: the triples that are wrong.' })
  triples?: string[] | null;
}

@Resolver()
export class ReviewResolver {
  @Mutation(() => KnowledgeGraph, { description: 'Under review, a new version is a draft until it is published.' })
  async setGraphReview(
    @Arg('input', () => SetGraphReviewInput) { graph, review }: SetGraphReviewInput,
    @Ctx() { keeper }: Context,
  ): Promise<KnowledgeGraph> {
    return new KnowledgeGraph(await keeper.setReview(graph, review));
  }

  @Mutation(() => KnowledgeGraph)
  async publishGraphVersion(
    @Arg('input', () => GraphVersionInput) input: GraphVersionInput,
    @Ctx() { keeper, actor }: Context,
  ): Promise<KnowledgeGraph> {
    return new KnowledgeGraph(await keeper.publish(input, actor));
  }

  @Mutation(() => KnowledgeGraph, {
    description: 'Deletes every version after the published one. Their numbers are not used again.',
  })
  async discardGraphDrafts(
    @Arg('input', () => DiscardGraphDraftsInput) { graph, expectedHead }: DiscardGraphDraftsInput,
    @Ctx() { keeper, actor }: Context,
  ): Promise<KnowledgeGraph> {
    return new KnowledgeGraph(await keeper.discardDrafts(graph, expectedHead, actor));
  }

  @Mutation(() => GraphBuild, { description: 'Either way, the decision is recorded and the item leaves the queue.' })
  async decideGraphReviewItem(
    @Arg('input', () => DecideGraphReviewItemInput) input: DecideGraphReviewItemInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { graph, keys } = await reviewItemNamed(input.id, context);
    const triples = input.triples?.length ? (await triplesNamed(input.triples, context)).keys : [];
    return startChange('decide', { ...input, graph }, context, (found) =>
      decisionOnItem(found, keys[0], { ...input, triples }, context.store),
    );
  }
}
