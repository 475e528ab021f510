import { Arg, Ctx, Field, ID, InputType, Mutation, Resolver } from 'type-graphql';
import type { Context } from '../context.js';
import { GraphBuild } from '../types/build.js';
import { DecisionInput, GraphDecisionInput } from '../types/write-input.js';
import { startChange, triplesNamed } from './change.js';

const NAMES =
  'Entities, predicates and types are named by IRI or label. An unknown label makes a new entity, of the given type.';

@InputType()
class EditedQualifierInput {
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
  @Field(() => String, { nullable: true }) objectType?: string | null;
}

@InputType({ description: NAMES })
class AddTripleInput extends GraphDecisionInput {
  @Field(() => String) subject!: string;
  @Field(() => String, { nullable: true }) subjectType?: string | null;
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
  @Field(() => String, { nullable: true }) objectType?: string | null;
  @Field(() => [EditedQualifierInput], { nullable: true }) qualifiers?: EditedQualifierInput[] | null;
}

@InputType({ description: `A part that is absent stays as it is. ${NAMES}` })
class ChangeTripleInput extends DecisionInput {
  @Field(() => ID) id!: string;
  @Field(() => String, { nullable: true }) subject?: string | null;
  @Field(() => String, { nullable: true }) subjectType?: string | null;
  @Field(() => String, { nullable: true }) predicate?: string | null;
  @Field(() => String, { nullable: true }) object?: string | null;
  @Field(() => String, { nullable: true }) objectType?: string | null;
  @Field(() => [EditedQualifierInput], { nullable: true }) qualifiers?: EditedQualifierInput[] | null;
}

@InputType()
class RetractTriplesInput extends DecisionInput {
  @Field(() => [ID]) ids!: string[];
}

@InputType()
class EntityDecisionInput extends GraphDecisionInput {
  @Field(() => String, { description: 'An IRI or a label.' }) entity!: string;
}

@InputType()
class SetGraphEntityTypesInput extends EntityDecisionInput {
  @Field(() => [String], { description: 'IRIs or labels.' }) types!: string[];
}

@InputType()
class RenameGraphEntityInput extends EntityDecisionInput {
  @Field(() => String) label!: string;
}

@InputType()
class MergeGraphEntitiesInput extends GraphDecisionInput {
  @Field(() => [String], { description: 'IRIs or labels.' }) entities!: string[];
}

@InputType({ description: 'What is named here leaves for a new entity.' })
class SplitGraphEntityInput extends EntityDecisionInput {
  @Field(() => [String], { nullable: true, description: 'Labels of its mentions.' }) names?: string[] | null;
  @Field(() => [ID], { nullable: true, description: 'For namesakes, which no name tells apart.' }) triples?:
    string[] | null;
}

/** People's edits. Each outranks the model in every later build. */
@Resolver()
export class EditResolver {
  @Mutation(() => GraphBuild, {
    description: "A triple that breaks a rule is kept as given, and the build's problems say so.",
  })
  addTriple(@Arg('input', () => AddTripleInput) input: AddTripleInput, @Ctx() context: Context): Promise<GraphBuild> {
    return startChange('add', input, context, { kind: 'ADD', triple: input, reason: input.reason });
  }

  @Mutation(() => GraphBuild)
  async changeTriple(
    @Arg('input', () => ChangeTripleInput) input: ChangeTripleInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { graph, keys } = await triplesNamed([input.id], context);
    return startChange('change', { ...input, graph }, context, {
      kind: 'CHANGE',
      triple: keys[0],
      to: input,
      reason: input.reason,
    });
  }

  @Mutation(() => GraphBuild, { description: 'They stay out, whichever source states them later.' })
  async retractTriples(
    @Arg('input', () => RetractTriplesInput) input: RetractTriplesInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { graph, keys } = await triplesNamed(input.ids, context);
    return startChange('retract', { ...input, graph }, context, {
      kind: 'RETRACT',
      triples: keys,
      reason: input.reason,
    });
  }

  @Mutation(() => GraphBuild, { description: 'The entity gets these types alone, and no repair adds another.' })
  setGraphEntityTypes(
    @Arg('input', () => SetGraphEntityTypesInput) input: SetGraphEntityTypesInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { entity, types, reason } = input;
    return startChange('types', input, context, { kind: 'TYPES', entity, types, reason });
  }

  @Mutation(() => GraphBuild, { description: 'The old label stays as an alias.' })
  renameGraphEntity(
    @Arg('input', () => RenameGraphEntityInput) input: RenameGraphEntityInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { entity, label, reason } = input;
    return startChange('rename', input, context, { kind: 'RENAME', entity, label, reason });
  }

  @Mutation(() => GraphBuild, { description: 'All their IRIs keep resolving.' })
  mergeGraphEntities(
    @Arg('input', () => MergeGraphEntitiesInput) input: MergeGraphEntitiesInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    return startChange('merge', input, context, { kind: 'MERGE', entities: input.entities, reason: input.reason });
  }

  @Mutation(() => GraphBuild)
  async splitGraphEntity(
    @Arg('input', () => SplitGraphEntityInput) input: SplitGraphEntityInput,
    @Ctx() context: Context,
  ): Promise<GraphBuild> {
    const { entity, names, reason } = input;
    const triples = input.triples?.length ? (await triplesNamed(input.triples, context)).keys : [];
    return startChange('split', input, context, { kind: 'SPLIT', entity, names: names ?? [], triples, reason });
  }
}
