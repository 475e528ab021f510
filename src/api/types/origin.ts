import { Field, Int, ObjectType } from 'type-graphql';
import type { Alignment, Assertion, RawFact } from '../../graph/extraction.js';
import type { Qualifier } from '../../graph/terms.js';
import { enumType } from '../enum.js';
import { TripleCopy } from './copies.js';

const Basis = enumType(
  'PredicateAlignmentBasis',
  ['NAME', 'ALIGNER', 'PERSON', 'NONE'],
  "NAME: the label is one of the term's. ALIGNER: a model matched it. PERSON: mapGraphTerm. NONE: it stayed unmapped.",
);

@ObjectType({ description: "What a fact's predicate was taken for, before any repair." })
class PredicateAlignment {
  @Field(() => String, { nullable: true, description: 'An IRI.' }) predicate?: string;
  @Field(() => Boolean, { description: "The source named the predicate's object first." }) reversed!: boolean;
  @Field(() => Basis) by!: string;
}

const linkOf = ({ predicate, object }: Qualifier): { predicate: string; object: string } => ({
  predicate,
  object: typeof object === 'string' ? object : object.label,
});

@ObjectType({ description: 'A fact as it was read, before alignment, merging and repair.' })
export class RawExtraction {
  @Field(() => TripleCopy, { description: "In the model's or the file's words. For RDF, in IRIs." })
  readonly fact: TripleCopy;
  @Field(() => String, { nullable: true }) readonly subjectType?: string;
  @Field(() => String, { nullable: true }) readonly objectType?: string;
  @Field(() => String, { nullable: true, description: 'Null where no chat model was needed.' }) readonly model:
    string | null;
  @Field(() => String, { nullable: true }) readonly promptVersion: string | null;
  @Field(() => PredicateAlignment, { nullable: true, description: 'Null for RDF, and under the ontology NONE.' })
  readonly alignment?: PredicateAlignment;

  constructor(
    raw: RawFact | Assertion,
    { model, promptVersion }: Pick<RawExtraction, 'model' | 'promptVersion'>,
    alignment: Alignment | null,
  ) {
    this.fact = { subject: raw.subject, ...linkOf(raw), qualifiers: (raw.qualifiers ?? []).map(linkOf) };
    ({ subjectType: this.subjectType, objectType: this.objectType } = raw as RawFact);
    [this.model, this.promptVersion] = [model, promptVersion];
    this.alignment = alignment ? { ...alignment, reversed: alignment.reversed ?? false } : undefined;
  }
}

@ObjectType({ description: 'One way in which sources name an entity.' })
export class GraphEntityMention {
  @Field(() => String) label!: string;
  @Field(() => String, { nullable: true, description: "In the source's words." }) type?: string;
  @Field(() => String, { nullable: true, description: 'The IRI of the type that this was aligned to.' })
  alignedType?: string;
  @Field(() => Int, { description: 'How often facts name it so.' }) count!: number;
}
