import { Field, Int, ObjectType, type ClassType } from 'type-graphql';
import { GraphEntityCopy, OntologyConsistency, TripleCopy } from './copies.js';
import { Action, Decider } from './correction.js';
import { OntologyViolation } from './ontology.js';

function sampleType(node: ClassType): ClassType {
  @ObjectType(`${node.name}Sample`)
  class Sample {
    @Field(() => Int) totalCount!: number;
    @Field(() => [node], { description: 'The first 200.' }) nodes!: unknown[];
  }
  return Sample;
}

@ObjectType()
class BrokenTripleCopy {
  @Field(() => TripleCopy) triple!: TripleCopy;
  @Field(() => [OntologyViolation]) violations!: OntologyViolation[];
}

@ObjectType()
class GraphEntityCopyChange {
  @Field(() => GraphEntityCopy) before!: GraphEntityCopy;
  @Field(() => GraphEntityCopy) after!: GraphEntityCopy;
}

@ObjectType()
class GraphCorrectionCopy {
  @Field(() => Action) action!: string;
  @Field(() => Decider) decidedBy!: string;
  @Field(() => String, { nullable: true }) summary?: string;
}

const [Triples, Broken, Entities, Corrections] = [
  TripleCopy,
  BrokenTripleCopy,
  GraphEntityCopyChange,
  GraphCorrectionCopy,
].map(sampleType);

@ObjectType({ description: 'What a dry run would change at the head.' })
export class GraphBuildPreview {
  @Field(() => OntologyConsistency, { description: 'Of the version that it would make.' })
  consistency!: OntologyConsistency;
  @Field(() => Triples) addedTriples!: unknown;
  @Field(() => Triples) removedTriples!: unknown;
  @Field(() => Broken, { description: 'Triples that would break a rule, and do not now.' }) newViolations!: unknown;
  @Field(() => Entities) changedEntities!: unknown;
  @Field(() => Corrections) newCorrections!: unknown;
  @Field(() => Corrections) endedCorrections!: unknown;
}
