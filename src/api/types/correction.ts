import { GraphQLDateTime } from 'graphql-scalars';
import { Args, Ctx, Directive, Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { CORRECTION_ACTIONS } from '../../graph/correction.js';
import type { StoredCorrection } from '../../store/provenance.js';
import { connectionType, ShortPageArgs, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { tokenOf } from '../tokens.js';
import { OntologyViolation } from './ontology.js';
import { pageOfQuotes, SourceQuoteConnection, type SourceQuote } from './source.js';

const Action = enumType('GraphCorrectionAction', CORRECTION_ACTIONS);
const Status = enumType('GraphCorrectionStatus', ['ACTIVE', 'LAPSED'], 'LAPSED: the facts that it rested on are gone.');
const Decider = enumType('GraphCorrectionDecider', ['RULE', 'MODEL']);

@ObjectType()
class QualifierCopy {
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
}

@ObjectType()
export class TripleCopy {
  @Field(() => String) subject!: string;
  @Field(() => String) predicate!: string;
  @Field(() => String) object!: string;
  @Field(() => [QualifierCopy]) qualifiers!: QualifierCopy[];
}

@ObjectType()
class GraphEntityCopy {
  @Field(() => String) iri!: string;
  @Field(() => String) label!: string;
  @Field(() => [String]) types!: string[];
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
  @Field(() => String, { nullable: true, description: 'One readable line.' }) summary!: string;
  @Field(() => GraphCorrectionState, { nullable: true }) before!: GraphCorrectionState;
  @Field(() => GraphCorrectionState, { nullable: true }) after!: GraphCorrectionState;
  @Field(() => Decider) decidedBy!: string;
  @Field(() => String, { description: "The rule's or the model's name." }) actor!: string;
  @Field(() => [GraphCorrectionCandidate], { description: 'The choices that were on offer.' })
  candidates!: GraphCorrectionCandidate[];

  constructor(private readonly stored: StoredCorrection) {
    Object.assign(this, stored);
    this.id = tokenOf('correction', stored.graphId, stored.id);
    this.version = stored.addedIn;
  }

  @Field(() => Status)
  async status(@Ctx() context: Context): Promise<string> {
    return (await this.endedIn(context)) === undefined ? 'ACTIVE' : 'LAPSED';
  }

  @Field(() => Int, { nullable: true, description: 'The version in which it lapsed.' })
  async endedIn(@Ctx() { loaders }: Context): Promise<number | undefined> {
    const { graphId, removedIn } = this.stored;
    // A removal beyond the head belongs to a commit in progress.
    return removedIn !== null && removedIn <= (await loaders.graphById.load(graphId))!.head ? removedIn : undefined;
  }

  @Field(() => SourceQuoteConnection, { description: 'As it was when the correction was made.' })
  evidence(@Args(() => ShortPageArgs) args: ShortPageArgs, @Ctx() context: Context): Promise<Page<SourceQuote>> {
    return pageOfQuotes({ graphId: this.stored.graphId, number: this.version }, this.stored.key, args, context);
  }
}

export const GraphCorrectionConnection = connectionType('GraphCorrection', () => GraphCorrection);

@InputType()
export class GraphCorrectionFilter {
  @Field(() => Int, { nullable: true, description: 'The version that made it.' }) version?: number | null;
  @Field(() => Action, { nullable: true }) action?: string | null;
  @Field(() => Status, { nullable: true }) status?: 'ACTIVE' | 'LAPSED' | null;
  @Field(() => Decider, { nullable: true }) decidedBy?: string | null;
  @Field(() => String, { nullable: true, description: 'An IRI, or a label or alias at the head.' }) entity?:
    string | null;
  @Field(() => String, { nullable: true, description: "A source's name." }) source?: string | null;
  @Field(() => GraphQLDateTime, { nullable: true }) since?: Date | null;
  @Field(() => GraphQLDateTime, { nullable: true }) until?: Date | null;
}
