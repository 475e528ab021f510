import { Arg, Ctx, Field, InputType, Mutation, Resolver } from 'type-graphql';
import type { TermDecision } from '../../ontology/ontology.js';
import type { Context } from '../context.js';
import { GraphBuild } from '../types/build.js';
import { TermKind } from '../types/unmapped.js';
import { WriteInput } from '../types/write-input.js';

@InputType()
class MapGraphTermInput extends WriteInput {
  @Field(() => String) graph!: string;
  @Field(() => TermKind) kind!: TermDecision['kind'];
  @Field(() => String, { description: 'As the sources write it, in any letter case.' }) label!: string;
  @Field(() => String, {
    nullable: true,
    description: "The ontology's term, by IRI or label. Null keeps the label unmapped.",
  })
  term?: string | null;
  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description: "The label runs from the predicate's object to its subject.",
  })
  reversed?: boolean | null;
}

@InputType({ description: 'Types are named by IRI or label.' })
class AddOntologyTermInput extends WriteInput {
  @Field(() => String) graph!: string;
  @Field(() => TermKind) kind!: TermDecision['kind'];
  @Field(() => String) label!: string;
  @Field(() => [String], { nullable: true, description: 'For a type.' }) parents?: string[] | null;
  @Field(() => [String], { nullable: true, description: 'For a predicate.' }) domain?: string[] | null;
  @Field(() => [String], { nullable: true, description: 'For a predicate: types, or "date", "number" and "text".' })
  range?: string[] | null;
}

@Resolver()
export class TermResolver {
  @Mutation(() => GraphBuild, {
    description: 'Says what a label means, in this and every later build. Nothing is extracted again.',
  })
  async mapGraphTerm(
    @Arg('input', () => MapGraphTermInput) input: MapGraphTermInput,
    @Ctx() { builder, actor }: Context,
  ): Promise<GraphBuild> {
    return new GraphBuild(await builder.mapTerm(input, actor));
  }

  @Mutation(() => GraphBuild, {
    description: "Makes a label a term of the graph's ontology. Nothing is extracted again.",
  })
  async addOntologyTerm(
    @Arg('input', () => AddOntologyTermInput) input: AddOntologyTermInput,
    @Ctx() { builder, actor }: Context,
  ): Promise<GraphBuild> {
    return new GraphBuild(await builder.addTerm(input, actor));
  }
}
