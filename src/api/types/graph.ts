import { Arg, Args, Ctx, Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { entitiesCalled } from '../../graph/search.js';
import type { BuildStatus } from '../../store/builds.js';
import type { Graph } from '../../store/graphs.js';
import type { CorrectionFilter } from '../../store/provenance.js';
import { connectionType, PageArgs, pageOfRows, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { GraphBuild, GraphBuildConnection, Status } from './build.js';
import { GraphCorrection, GraphCorrectionConnection, GraphCorrectionFilter } from './correction.js';
import { GraphVersion, GraphVersionConnection } from './version.js';

@ObjectType()
@Directive('@key(fields: "name")')
export class KnowledgeGraph {
  @Field(() => ID) readonly id: string;
  @Field(() => String) readonly name: string;
  @Field(() => String, { description: 'What the chat model is told about what to extract. Empty for nothing.' })
  readonly guidance: string;

  constructor(private readonly graph: Graph) {
    ({ id: this.id, name: this.name, guidance: this.guidance } = graph);
  }

  @Field(() => GraphVersion, { description: 'What readers get.' })
  published(@Ctx() context: Context): Promise<GraphVersion | undefined> {
    return this.version(this.graph.published, context);
  }

  @Field(() => GraphVersion, { description: 'The newest version. Changes extend it.' })
  head(@Ctx() context: Context): Promise<GraphVersion | undefined> {
    return this.version(this.graph.head, context);
  }

  @Field(() => GraphVersion, { nullable: true, description: 'Version 0 is the empty graph.' })
  version(@Arg('number', () => Int) number: number, @Ctx() context: Context): Promise<GraphVersion | undefined> {
    return GraphVersion.find(this.graph, number, context);
  }

  @Field(() => GraphVersionConnection, { description: 'Newest first.' })
  versions(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<GraphVersion>> {
    return pageOfRows(
      store.graphs.versions(this.id),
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

  @Field(() => GraphCorrectionConnection, { description: 'Oldest first.' })
  async corrections(
    @Arg('filter', () => GraphCorrectionFilter, { nullable: true }) filter: GraphCorrectionFilter | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() context: Context,
  ): Promise<Page<GraphCorrection>> {
    const given = Object.entries(filter ?? {}).filter(([, value]) => value !== null && value !== undefined);
    const { entity, source, ...rest } = Object.fromEntries(given) as CorrectionFilter & { entity?: string };
    const entities = entity === undefined ? undefined : await this.irisOf(entity, context);
    const listing = context.store.provenance.corrections(this.graph, {
      ...rest,
      entities,
      source: source && cleanLabel(source),
    });
    return pageOfRows(listing, 'number', args, (correction) => new GraphCorrection(correction));
  }

  /** Every IRI under which an entity may have been corrected. The name itself may be that of one that is gone. */
  private async irisOf(name: string, { store }: Context): Promise<string[]> {
    const { snapshot } = await store.states.at(this.graph, this.graph.head);
    const entities = entitiesCalled(snapshot, name).map((node) => snapshot.entities[node]);
    return [cleanLabel(name), ...entities.flatMap(({ iri, formerIris }) => [iri, ...formerIris])];
  }
}

export const KnowledgeGraphConnection = connectionType('KnowledgeGraph', () => KnowledgeGraph);
