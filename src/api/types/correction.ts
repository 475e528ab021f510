import { GraphQLDateTime } from 'graphql-scalars';
import { Args, Ctx, Directive, Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { CORRECTION_ACTIONS } from '../../graph/correction.js';
import { cleanLabel } from '../../graph/extraction.js';
import { entitiesCalled } from '../../graph/search.js';
import {
  GROUPINGS,
  statusOf,
  type CorrectionFilter,
  type CorrectionStatus,
  type StoredCorrection,
} from '../../store/corrections.js';
import type { Graph } from '../../store/graphs.js';
import { connectionType, ShortPageArgs, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { correctionId } from '../tokens.js';
import { GraphEntityCopy, TripleCopy } from './copies.js';
import { OntologyRule, OntologyViolation } from './ontology.js';
import { pageOfQuotes, SourceQuoteConnection, type SourceQuote } from './source.js';

export const Action = enumType('GraphCorrectionAction', CORRECTION_ACTIONS);
export const Decider = enumType('GraphCorrectionDecider', ['RULE', 'MODEL', 'PERSON']);
export const Grouping = enumType('GraphCorrectionGrouping', Object.keys(GROUPINGS));
const Status = enumType(
  'GraphCorrectionStatus',
  ['ACTIVE', 'REVERTED', 'LAPSED'],
  'LAPSED: the facts that it rested on are gone, or a restore went back before it.',
);
const EventKind = enumType('GraphCorrectionEventKind', ['MADE', 'ENDED']);

@ObjectType()
class GraphCorrectionReversal {
  @Field(() => String) actor!: string;
  @Field(() => String) reason!: string;
}

@ObjectType({ description: 'Copies, since the state before a repair may never have been part of a version.' })
class GraphCorrectionState {
  @Field(() => [TripleCopy]) triples!: TripleCopy[];
  @Field(() => [GraphEntityCopy]) entities!: GraphEntityCopy[];
}

@ObjectType()
class GraphCorrectionCandidate {
  @Field(() => Action) action!: string;
  @Field(() => String, { nullable: true }) label?: string;
  @Field(() => String, { nullable: true }) iri?: string;
}

@ObjectType()
@Directive('@key(fields: "id")')
export class GraphCorrection {
  @Field(() => ID) readonly id: string;
  @Field(() => Int) readonly version: number;
  @Field(() => GraphQLDateTime) createdAt!: Date;
  @Field(() => Action) action!: string;
  @Field(() => [OntologyViolation], { description: 'What it mended. Empty for a merge.' })
  violations!: OntologyViolation[];
  @Field(() => String, {
    nullable: true,
    description: 'One readable line. Null once its source is erased, as are `before` and `after`.',
  })
  summary!: string;
  @Field(() => String, { nullable: true, description: "A person's reason." }) reason?: string;
  @Field(() => GraphCorrectionReversal, { nullable: true, description: 'Who reverted it, and why.' })
  reversal?: GraphCorrectionReversal;
  @Field(() => GraphCorrectionState, { nullable: true }) before!: GraphCorrectionState;
  @Field(() => GraphCorrectionState, { nullable: true }) after!: GraphCorrectionState;
  @Field(() => Decider) decidedBy!: string;
  @Field(() => String, { description: "The rule's, the model's or the person's name." }) actor!: string;
  @Field(() => [GraphCorrectionCandidate], { description: 'The choices that were on offer.' })
  candidates!: GraphCorrectionCandidate[];

  constructor(private readonly stored: StoredCorrection) {
    Object.assign(this, stored);
    this.id = correctionId(stored);
    this.version = stored.addedIn;
  }

  @Field(() => Status)
  async status(@Ctx() { loaders }: Context): Promise<CorrectionStatus> {
    return statusOf(this.stored, (await loaders.graphById.load(this.stored.graphId))!.head);
  }

  @Field(() => Int, { nullable: true, description: 'The version in which it lapsed or was reverted.' })
  async endedIn(@Ctx() context: Context): Promise<number | null> {
    return (await this.status(context)) === 'ACTIVE' ? null : this.stored.removedIn;
  }

  @Field(() => SourceQuoteConnection, { description: 'As it was when the correction was made.' })
  evidence(@Args(() => ShortPageArgs) args: ShortPageArgs, @Ctx() context: Context): Promise<Page<SourceQuote>> {
    return pageOfQuotes({ graphId: this.stored.graphId, number: this.version }, this.stored.key, args, context);
  }
}

export const GraphCorrectionConnection = connectionType('GraphCorrection', () => GraphCorrection);

@ObjectType()
export class GraphCorrectionCount {
  @Field(() => String) value!: string;
  @Field(() => Int) count!: number;
}

@ObjectType()
export class GraphCorrectionEvent {
  @Field(() => String) cursor!: string;
  @Field(() => EventKind) kind!: string;
  @Field(() => GraphCorrection, { description: 'As it stands now.' }) correction!: GraphCorrection;
}

@InputType()
export class GraphCorrectionFilter {
  @Field(() => Int, { nullable: true, description: 'The version that made it.' }) version?: number | null;
  @Field(() => Action, { nullable: true }) action?: string | null;
  @Field(() => Status, { nullable: true }) status?: CorrectionStatus | null;
  @Field(() => OntologyRule, { nullable: true, description: 'A rule whose violation it mended.' }) rule?: string | null;
  @Field(() => String, { nullable: true }) actor?: string | null;
  @Field(() => Decider, { nullable: true }) decidedBy?: string | null;
  @Field(() => String, { nullable: true, description: 'An IRI, or a label or alias at the head.' }) entity?:
    string | null;
  @Field(() => String, { nullable: true, description: "A source's name." }) source?: string | null;
  @Field(() => GraphQLDateTime, { nullable: true }) since?: Date | null;
  @Field(() => GraphQLDateTime, { nullable: true }) until?: Date | null;
}

export async function correctionFilterOf(
  filter: GraphCorrectionFilter | null | undefined,
  graph: Graph,
  { store }: Context,
): Promise<CorrectionFilter> {
  const given = Object.entries(filter ?? {}).flatMap(([name, value]: [string, unknown]) =>
    value === null ? [] : [[name, typeof value === 'string' ? cleanLabel(value) : value]],
  );
  const { entity, ...rest } = Object.fromEntries(given) as CorrectionFilter & { entity?: string };
  if (entity === undefined) return rest;
  const { snapshot } = await store.states.at(graph, graph.head);
  const entities = entitiesCalled(snapshot, entity).map((node) => snapshot.entities[node]);
  // The name itself may be the IRI of an entity that is gone.
  return { ...rest, entities: [entity, ...entities.flatMap(({ iri, formerIris }) => [iri, ...formerIris])] };
}
