import { Args, Ctx, Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import type { Build, BuildEvent, BuildProblem } from '../../store/builds.js';
import { connectionType, PageArgs, pageOfRows, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { tokenOf } from '../tokens.js';
import { TokenUsage } from './usage.js';
import { GraphVersion } from './version.js';

const Status = enumType('GraphBuildStatus', ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED']);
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
@Directive('@key(fields: "id")')
export class GraphBuild {
  @Field(() => ID) readonly id: string;
  @Field(() => Status) readonly status: string;
  @Field(() => TokenUsage) readonly usage: TokenUsage;
  @Field(() => Int, {
    description: "How many of the chat model's facts were left out because the text does not support them.",
  })
  readonly heldOutFacts: number;

  constructor(private readonly build: Build) {
    ({ id: this.id, status: this.status, heldOutFacts: this.heldOutFacts } = build);
    this.usage = build;
  }

  @Field(() => GraphVersion, {
    nullable: true,
    description: 'Null until it succeeds. If nothing changed, the version it started from.',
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
