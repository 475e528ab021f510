import { Field, Int, ObjectType } from 'type-graphql';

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
export class GraphEntityCopy {
  @Field(() => String) iri!: string;
  @Field(() => String) label!: string;
  @Field(() => [String]) types!: string[];
}

@ObjectType()
export class OntologyConsistency {
  @Field(() => Int) triples!: number;
  @Field(() => Int) validTriples!: number;
  @Field(() => Int) qualifiers!: number;
  @Field(() => Int) validQualifiers!: number;
}
