import { Arg, Args, Ctx, Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import type { BuildStatus } from '../../store/builds.js';
import type { Graph } from '../../store/graphs.js';
import type { GROUPINGS } from '../../store/corrections.js';
import { connectionType, PageArgs, pageOfBatch, pageOfRows, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { GraphBuild, GraphBuildConnection, Status } from './build.js';
import { GraphAnswer, GraphAnswerConnection } from './answer.js';
import {
  correctionFilterOf,
  GraphCorrection,
  GraphCorrectionConnection,
  GraphCorrectionCount,
  GraphCorrectionFilter,
  Grouping,
} from './correction.js';
import { GraphDiff } from './diff.js';
import { GraphErasure, GraphErasureConnection, GraphVerifier } from './upkeep.js';
import { GraphVersion, GraphVersionConnection } from './version.js';

@ObjectType()
@Directive('@key(fields: "name")')
export class KnowledgeGraph {
  @Field(() => ID) readonly id: string;
  @Field(() => String) readonly name: string;
  @Field(() => String, { description: 'What the chat model is told about what to extract. Empty for nothing.' })
  readonly guidance: string;
  @Field(() => Boolean, { description: 'A new version is a draft until it is published.' }) readonly review: boolean;

  constructor(private readonly graph: Graph) {
    ({ id: this.id, name: this.name, guidance: this.guidance, review: this.review } = graph);
  }

  get graphId(): string {
    return this.id;
  }

  @Field(() => GraphVersion, { description: 'What readers get.' })
  published(@Ctx() context: Context): Promise<GraphVersion | undefined> {
    return this.version(this.graph.published, context);
  }

  @Field(() => GraphVersion, { description: 'The newest version. Changes extend it.' })
  head(@Ctx() context: Context): Promise<GraphVersion | undefined> {
    return this.version(this.graph.head, context);
  }

  @Field(() => GraphVersion, {
    nullable: true,
    description: 'Version 0 is the empty graph. For a reader, a draft is null.',
  })
  async version(@Arg('number', () => Int) number: number, @Ctx() context: Context): Promise<GraphVersion | undefined> {
    return number > context.caller.newest(this.graph) ? undefined : GraphVersion.find(this.graph, number, context);
  }

  @Field(() => GraphVersionConnection, { description: 'Newest first.' })
  versions(@Args(() => PageArgs) args: PageArgs, @Ctx() { store, caller }: Context): Promise<Page<GraphVersion>> {
    return pageOfRows(
      store.graphs.versions(this.id, caller.newest(this.graph)),
      'number',
      args,
      (version) => new GraphVersion(this.graph, version),
    );
  }

  @Field(() => GraphBuildConnection, { description: 'Newest first.' })
  builds(
    @Arg('status', () => Status, { nullable: true }) status: BuildStatus | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<GraphBuild>> {
    return pageOfRows(
      store.builds.list(this.id, status ?? undefined),
      'number',
      args,
      (build) => new GraphBuild(build),
    );
  }

  @Field(() => GraphCorrectionConnection, { description: 'Oldest first, unless `newestFirst`.' })
  async corrections(
    @Arg('newestFirst', () => Boolean, { nullable: true, defaultValue: false }) isNewestFirst: boolean | null,
    @Arg('filter', () => GraphCorrectionFilter, { nullable: true }) filter: GraphCorrectionFilter | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() context: Context,
  ): Promise<Page<GraphCorrection>> {
    const listing = context.store.corrections.list(
      this.graph,
      await correctionFilterOf(filter, this.graph, context),
      isNewestFirst ?? false,
    );
    return pageOfRows(listing, 'number', args, (correction) => new GraphCorrection(correction));
  }

  @Field(() => [GraphCorrectionCount], {
    description: 'The most frequent first. One with two rules or sources counts for each.',
  })
  async correctionCounts(
    @Arg('by', () => Grouping) by: keyof typeof GROUPINGS,
    @Arg('filter', () => GraphCorrectionFilter, { nullable: true }) filter: GraphCorrectionFilter | null | undefined,
    @Ctx() context: Context,
  ): Promise<GraphCorrectionCount[]> {
    return context.store.corrections.counts(this.graph, await correctionFilterOf(filter, this.graph, context), by);
  }

  @Field(() => GraphDiff)
  async diff(
    @Arg('from', () => Int) from: number,
    @Arg('to', () => Int) to: number,
    @Ctx() { store }: Context,
  ): Promise<GraphDiff> {
    const [before, after] = await Promise.all(
      [from, to].map((number) => store.graphs.requireVersion(this.graph, number)),
    );
    return new GraphDiff(store, this.graph, before, after);
  }

  @Field(() => GraphAnswerConnection, { description: 'Newest first. A reader gets their own.' })
  answers(@Args(() => PageArgs) args: PageArgs, @Ctx() context: Context): Promise<Page<GraphAnswer>> {
    return pageOfBatch(
      context.store.answers.list(this.id, context.caller.may('EDITOR', this.name) ? undefined : context.actor),
      'string',
      args,
      (rows) => Promise.all(rows.map((answer) => GraphAnswer.of(answer, context))),
    );
  }

  @Field(() => GraphVerifier)
  verifier(@Ctx() { audit }: Context): Promise<GraphVerifier> {
    return audit.recordOf(this.graph);
  }

  @Field(() => GraphErasureConnection, { description: 'Oldest first.' })
  erasures(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<GraphErasure>> {
    return pageOfRows(store.erasures.list(this.id), 'number', args, (erasure) => erasure);
  }
}

export const KnowledgeGraphConnection = connectionType('KnowledgeGraph', () => KnowledgeGraph);
