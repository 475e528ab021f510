import {
  Arg,
  Args,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { SOURCE_EXTENSIONS, type BuildRequest } from '../../jobs/build-request.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Build, BuildEvent } from '../../store/builds.js';
import type { Context } from '../context.js';
import { FollowArgs, positionOf } from '../follow.js';
import { GraphBuild, GraphBuildEstimate, GraphBuildEvent } from '../types/build.js';
import { WriteInput } from '../types/write-input.js';
import { filesOf, GraphFileInput } from '../types/file-input.js';

@InputType()
class StartGraphBuildInput extends WriteInput {
  @Field(() => String) graph!: string;
  @Field(() => [GraphFileInput], {
    nullable: true,
    description: 'Documents, tables or RDF. One with a known name replaces the earlier one, unless it cannot be read.',
  })
  sources?: GraphFileInput[] | null;
  @Field(() => [String], { nullable: true }) removeSources?: string[] | null;
  @Field(() => [GraphFileInput], {
    nullable: true,
    description: 'A new ontology. The stored extractions are aligned and mended again; nothing is extracted twice.',
  })
  ontologyFiles?: GraphFileInput[] | null;
  @Field(() => [String], {
    nullable: true,
    description: "Stored sources to extract again, with today's chat model and guidance.",
  })
  extractAgain?: string[] | null;
  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description:
      'Takes the RDF among `sources` by its labels, to be aligned, merged and mended. Its entities get new IRIs.',
  })
  mendRdf?: boolean | null;
  @Field(() => Float, {
    nullable: true,
    description: 'Prompt and completion tokens together. The build pauses before a call that would pass it.',
  })
  tokenBudget?: number | null;
}

@InputType()
class ResumeGraphBuildInput {
  @Field(() => ID) id!: string;
  @Field(() => Float, {
    nullable: true,
    description: 'For the whole build, with what it has spent. Absent for no limit.',
  })
  tokenBudget?: number | null;
}

const requestOf = async (input: StartGraphBuildInput, context: Context): Promise<BuildRequest> => ({
  ...input,
  sources: await filesOf(input.sources, context),
  removeSources: input.removeSources ?? [],
  extractAgain: input.extractAgain ?? [],
  ontologyFiles: await filesOf(input.ontologyFiles, context),
  mendRdf: input.mendRdf ?? false,
});

async function findBuild(id: string, { store }: Context): Promise<GraphBuild | null> {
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
  @Query(() => [String], {
    description: 'The extensions that a source may have, in lower case. Each may be followed by ".gz".',
  })
  graphSourceExtensions(): string[] {
    return SOURCE_EXTENSIONS;
  }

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
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    return new GraphBuild(await context.builder.start(await requestOf(input, context), context.actor));
  }

  @Query(() => GraphBuildEstimate, {
    description: 'Calls no chat model and stores nothing. The graph need not exist yet.',
  })
  async estimateGraphBuild(
    @Arg('input', () => StartGraphBuildInput) input: StartGraphBuildInput,
    @Arg('guidance', () => String, { nullable: true, description: "In place of the graph's." })
    guidance: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<GraphBuildEstimate> {
    return context.builder.estimate(await requestOf(input, context), context.actor, guidance);
  }

  @Mutation(() => GraphBuild, { description: 'Lets a paused build go on. Nothing is paid for twice.' })
  async resumeGraphBuild(
    @Arg('input', () => ResumeGraphBuildInput) { id, tokenBudget }: ResumeGraphBuildInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    await context.builder.resume(await requireBuild(id, context), tokenBudget ?? null);
    return new GraphBuild(await requireBuild(id, context));
  }

  @Mutation(() => GraphBuild, {
    description: 'Starts a new build of what an ended one left undone. Only its failed passages are paid for.',
  })
  async retryGraphBuild(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<GraphBuild> {
    return new GraphBuild(await context.builder.retry(await requireBuild(id, context), context.actor));
  }

  @Mutation(() => GraphBuild, { description: 'A build that has already ended stays as it is.' })
  async cancelGraphBuild(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<GraphBuild> {
    await context.store.builds.halt((await requireBuild(id, context)).id, 'CANCELLED');
    return new GraphBuild(await requireBuild(id, context));
  }

  @Subscription(() => GraphBuildEvent, {
    description:
      'Replays the events after the cursor (all, without one), follows live, and ends when the build ends or pauses.',
    subscribe: async ({ args, context }: { args: FollowArgs; context: Context }) =>
      context.store.builds.follow((await requireBuild(args.id, context)).id, positionOf(args)),
  })
  graphBuildProgress(@Root() event: BuildEvent, @Args(() => FollowArgs) _args: FollowArgs): GraphBuildEvent {
    return new GraphBuildEvent(event);
  }
}
