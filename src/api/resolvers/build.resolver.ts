import { Arg, Args, Ctx, Field, ID, InputType, Mutation, Query, Resolver, Root, Subscription } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Build, BuildEvent } from '../../store/builds.js';
import type { Context } from '../context.js';
import { FollowArgs, positionOf } from '../follow.js';
import { GraphBuild, GraphBuildEvent } from '../types/build.js';
import { fileOf, GraphFileInput } from '../types/file-input.js';

@InputType()
class StartGraphBuildInput {
  @Field(() => String) graph!: string;
  @Field(() => [GraphFileInput], {
    nullable: true,
    description:
      'Documents or files of triples. One with a known name replaces the earlier one, unless it cannot be read.',
  })
  sources?: GraphFileInput[] | null;
  @Field(() => [String], { nullable: true }) removeSources?: string[] | null;
  @Field(() => [GraphFileInput], {
    nullable: true,
    description: 'A new ontology. The stored extractions are aligned and mended again; nothing is extracted twice.',
  })
  ontologyFiles?: GraphFileInput[] | null;
}

export async function findBuild(id: string, { store }: Context): Promise<GraphBuild | null> {
  const build = await store.builds.find(cleanLabel(id));
  return build && new GraphBuild(build);
}

async function requireBuild(id: string, { store }: Context): Promise<Build> {
  const build = await store.builds.find(cleanLabel(id));
  if (!build)
    throw new UserError(
      'BUILD_NOT_FOUND',
      `There is no build ${quoted(id)}. Give the id that startGraphBuild returned.`,
    );
  return build;
}

@Resolver()
export class BuildResolver {
  @Query(() => GraphBuild, { nullable: true })
  graphBuild(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<GraphBuild | null> {
    return findBuild(id, context);
  }

  @Mutation(() => GraphBuild, {
    description:
      'A build is stored before it is acknowledged, and carried on after a restart. It makes exactly one version, or none if it fails or changes nothing.',
  })
  async startGraphBuild(
    @Arg('input', () => StartGraphBuildInput) input: StartGraphBuildInput,
    @Ctx() { builder, actor }: Context,
  ): Promise<GraphBuild> {
    const request = {
      graph: input.graph,
      sources: input.sources?.map(fileOf),
      removeSources: input.removeSources ?? [],
      ontologyFiles: input.ontologyFiles?.map(fileOf),
    };
    return new GraphBuild(await builder.start(request, actor));
  }

  @Mutation(() => GraphBuild, { description: 'A build that has already ended stays as it is.' })
  async cancelGraphBuild(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<GraphBuild> {
    await context.builder.cancel((await requireBuild(id, context)).id);
    return new GraphBuild(await requireBuild(id, context));
  }

  @Subscription(() => GraphBuildEvent, {
    description: 'Replays the events after the cursor (all, without one), follows live, and ends with the build.',
    subscribe: async ({ args, context }: { args: FollowArgs; context: Context }) =>
      context.store.builds.follow((await requireBuild(args.id, context)).id, positionOf(args)),
  })
  graphBuildProgress(@Root() event: BuildEvent, @Args(() => FollowArgs) _args: FollowArgs): GraphBuildEvent {
    return new GraphBuildEvent(event);
  }
}
