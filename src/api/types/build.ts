import { GraphQLDateTime } from 'graphql-scalars';
import { Args, Ctx, Directive, Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { groupBy } from '../../runtime/collections.js';
import type { Build, BuildEvent, BuildProblem } from '../../store/builds.js';
import { totalOf } from '../../store/spending.js';
import { connectionType, PageArgs, pageOfRows, pageOfVersion, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { tokenOf } from '../tokens.js';
import { GraphBuildKind, GraphBuildSourceConnection, kindOf, sourcesOf, type GraphBuildSource } from './build-work.js';
import { GraphBuildPreview } from './preview.js';
import { TokenUsage } from './usage.js';
import { GraphVersion } from './version.js';

export const Status = enumType(
  'GraphBuildStatus',
  ['QUEUED', 'RUNNING', 'PAUSED', 'SUCCEEDED', 'FAILED', 'CANCELLED'],
  'PAUSED: the token budget is spent. What was paid for is kept, and the build can go on.',
);
const Stage = enumType('GraphBuildStage', ['READ', 'EXTRACT', 'ALIGN', 'DEDUPLICATE', 'MEND', 'COMMIT']);

@ObjectType()
class GraphBuildProblem {
  @Field(() => String, { nullable: true, description: 'Null when it concerns the whole build.' }) source?:
    string | null;
  @Field(() => String) code!: string;
  @Field(() => String) message!: string;
}

const GraphBuildProblemConnection = connectionType('GraphBuildProblem', () => GraphBuildProblem);

@ObjectType()
class GraphBuildStageUsage {
  @Field(() => Stage) stage!: string;
  @Field(() => TokenUsage) usage!: TokenUsage;
}

@ObjectType({ description: 'What a build would spend on the chat model.' })
export class GraphBuildEstimate {
  @Field(() => Int, { description: 'In the new and changed prose sources.' }) passages!: number;
  @Field(() => Int, { description: 'Those that the graph has not yet paid for.' }) newPassages!: number;
  @Field(() => TokenUsage) usage!: TokenUsage;
  @Field(() => Float, { description: "The chat model's time, without its download." }) seconds!: number;
  @Field(() => Boolean, {
    description:
      "True if the rates are those of this server's earlier builds with the model, and false if they are only usual ones.",
  })
  isMeasured!: boolean;
  @Field(() => [GraphBuildProblem], { description: 'The sources that could not be read.' })
  problems!: GraphBuildProblem[];
}

@ObjectType()
@Directive('@key(fields: "id")')
export class GraphBuild {
  @Field(() => ID) readonly id: string;
  @Field(() => Status) readonly status: string;
  @Field(() => GraphQLDateTime) readonly createdAt: Date;
  @Field(() => String) readonly actor: string;
  @Field(() => Float, { nullable: true, description: 'Null for no limit.' }) readonly tokenBudget: number | null;
  @Field(() => Int, {
    description: "How many of the chat model's facts were left out because the text does not support them.",
  })
  readonly heldOutFacts: number;
  @Field(() => Boolean) readonly dryRun: boolean;
  @Field(() => GraphBuildPreview, { nullable: true, description: 'Set once a dry run has succeeded.' })
  readonly preview: unknown;

  constructor(private readonly build: Build) {
    ({ id: this.id, status: this.status, heldOutFacts: this.heldOutFacts } = build);
    ({ createdAt: this.createdAt, actor: this.actor, tokenBudget: this.tokenBudget } = build);
    ({ dryRun: this.dryRun, preview: this.preview } = build);
  }

  @Field(() => GraphBuildKind)
  get kind(): string {
    return kindOf(this.build);
  }

  @Field(() => GraphBuildSourceConnection, { description: 'In the order in which they were sent.' })
  sources(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<GraphBuildSource>> {
    return pageOfVersion(args, 0, () => sourcesOf(this.build, store));
  }

  @Field(() => TokenUsage)
  async usage(@Ctx() { loaders }: Context): Promise<TokenUsage> {
    return totalOf(await loaders.usageOfBuild.load(this.id));
  }

  @Field(() => [GraphBuildStageUsage], { description: 'The stages that called the chat model, in order.' })
  async usageByStage(@Ctx() { loaders }: Context): Promise<GraphBuildStageUsage[]> {
    const stages = groupBy(await loaders.usageOfBuild.load(this.id), ({ stage }) => stage);
    return [...stages].map(([stage, rows]) => ({ stage, usage: totalOf(rows) }));
  }

  @Field(() => GraphVersion, {
    nullable: true,
    description:
      'Null until it succeeds, and once its draft is discarded. If nothing changed, the version it started from.',
  })
  async version(@Ctx() context: Context): Promise<GraphVersion | undefined> {
    const { graphId, version } = this.build;
    return version === null
      ? undefined
      : GraphVersion.find((await context.loaders.graphById.load(graphId))!, version, context);
  }

  @Field(() => GraphBuildProblemConnection, {
    description: 'Each source, row or passage that could not be read, and why. Nothing is skipped in silence.',
  })
  problems(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<BuildProblem>> {
    return pageOfRows(store.builds.problems(this.id), 'number', args, (problem) => problem);
  }
}

export const GraphBuildConnection = connectionType('GraphBuild', () => GraphBuild);

@ObjectType()
export class GraphBuildEvent {
  @Field(() => String) readonly cursor: string;
  @Field(() => Status) status!: string;
  @Field(() => Stage) stage!: string;
  @Field(() => Int, { description: "How much of the stage's `total` is done." }) done!: number;
  @Field(() => Int) total!: number;

  constructor(event: BuildEvent) {
    Object.assign(this, event);
    this.cursor = tokenOf(event.buildId, event.id);
  }
}
