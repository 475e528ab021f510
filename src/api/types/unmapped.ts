import { Field, Int, ObjectType } from 'type-graphql';
import type { Unmapped } from '../../graph/unmapped.js';
import type { GraphState } from '../../store/states.js';
import { connectionType } from '../connection.js';
import { enumType } from '../enum.js';
import { Triple } from './facts.js';

export const TermKind = enumType('OntologyTermKind', ['PREDICATE', 'TYPE'], "A qualifier's label is a PREDICATE.");

@ObjectType({ description: 'Its facts are kept under its own words, and still answer questions.' })
export class UnmappedTerm {
  @Field(() => TermKind) readonly kind: string;
  @Field(() => String) readonly label: string;
  @Field(() => Int, { description: 'How many triples and qualifiers, or entities, have it.' }) readonly count: number;
  @Field(() => [Triple], { description: 'Up to three.' }) readonly examples: Triple[];

  constructor(state: GraphState, { kind, label, count, examples }: Unmapped) {
    [this.kind, this.label, this.count] = [kind, label, count];
    this.examples = examples.map((triple) => new Triple(state, triple));
  }
}

export const UnmappedTermConnection = connectionType('UnmappedTerm', () => UnmappedTerm);
