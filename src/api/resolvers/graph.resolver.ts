import { Arg, Args, Ctx, Field, InputType, Mutation, Query, Resolver } from 'type-graphql';
import type { BuiltInOntology as OntologyName } from '../../ontology/ontology.js';
import { ALL } from '../access/caller.js';
import { PageArgs, pageOfRows, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { filesOf, GraphFileInput } from '../types/file-input.js';
import { KnowledgeGraph, KnowledgeGraphConnection } from '../types/graph.js';
import { BuiltInOntology } from '../types/ontology.js';
import { GraphCheck } from '../types/upkeep.js';

@InputType()
class CreateGraphInput {
  @Field(() => String) name!: string;
  @Field(() => BuiltInOntology, {
    nullable: true,
    defaultValue: 'GENERAL',
    description: 'Used unless `ontologyFiles` is given. With NONE, labels stay as they come.',
  })
  ontology!: OntologyName | null;
  @Field(() => [GraphFileInput], { nullable: true }) ontologyFiles?: GraphFileInput[] | null;
  @Field(() => String, { nullable: true, description: 'A few lines for the chat model on what to extract.' })
  guidance?: string | null;
  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description: 'A new version is a draft until it is published.',
  })
  review?: boolean | null;
}

@InputType()
class SetGraphGuidanceInput {
  @Field(() => String) graph!: string;
  @Field(() => String, { description: 'Empty for none.' }) guidance!: string;
}

@Resolver()
export class GraphResolver {
  @Query(() => KnowledgeGraph, { nullable: true })
  async graph(@Arg('name', () => String) name: string, @Ctx() { store }: Context): Promise<KnowledgeGraph | null> {
    const graph = await store.graphs.find(name);
    return graph && new KnowledgeGraph(graph);
  }

  @Query(() => KnowledgeGraphConnection, { description: 'Those in which the caller has a role, by name.' })
  graphs(@Args(() => PageArgs) args: PageArgs, @Ctx() { store, caller }: Context): Promise<Page<KnowledgeGraph>> {
    return pageOfRows(
      store.graphs.list(caller.grants.has(ALL) ? undefined : [...caller.grants.keys()]),
      'string',
      args,
      (graph) => new KnowledgeGraph(graph),
    );
  }

  @Mutation(() => KnowledgeGraph)
  async createGraph(
    @Arg('input', () => CreateGraphInput) input: CreateGraphInput,
    @Ctx() context: Context,
  ): Promise<KnowledgeGraph> {
    const { builder, actor } = context;
    const ontology = input.ontologyFiles?.length
      ? await filesOf(input.ontologyFiles, context)
      : (input.ontology ?? 'GENERAL');
    return new KnowledgeGraph(
      await builder.createGraph(input.name, ontology, actor, {
        guidance: input.guidance ?? '',
        review: input.review ?? false,
      }),
    );
  }

  @Mutation(() => Boolean, { description: 'With all its versions, sources and answers. It cannot be undone.' })
  async deleteGraph(@Arg('name', () => String) name: string, @Ctx() { keeper, actor }: Context): Promise<boolean> {
    await keeper.deleteGraph(name, actor);
    return true;
  }

  @Query(() => [GraphCheck], { description: "Computes each version's content hash, and each source's digest, anew." })
  checkGraphs(
    @Arg('graph', () => String, { nullable: true, description: 'All when absent.' }) name: string | null | undefined,
    @Ctx() { keeper }: Context,
  ): Promise<GraphCheck[]> {
    return keeper.check(name);
  }

  @Mutation(() => KnowledgeGraph, {
    description: 'Holds for later builds. `extractAgain` applies it to stored sources.',
  })
  async setGraphGuidance(
    @Arg('input', () => SetGraphGuidanceInput) { graph, guidance }: SetGraphGuidanceInput,
    @Ctx() { builder }: Context,
  ): Promise<KnowledgeGraph> {
    return new KnowledgeGraph(await builder.setGuidance(graph, guidance));
  }
}
