import { Field, Float, ID, ObjectType } from 'type-graphql';
import { REVIEW_KINDS, type ReviewItem } from '../../jobs/review-queue.js';
import type { GraphState } from '../../store/states.js';
import { connectionType } from '../connection.js';
import { enumType } from '../enum.js';
import { tokenOf } from '../tokens.js';
import { GraphCorrection } from './correction.js';
import { Triple } from './facts.js';

export const ReviewKind = enumType('GraphReviewItemKind', REVIEW_KINDS);

const SHOWN_TRIPLES = 100;

@ObjectType({ description: 'Something that needs a person.' })
export class GraphReviewItem {
  @Field(() => ID, { description: 'The same in every version that has the item.' }) readonly id: string;
  @Field(() => ReviewKind) readonly kind: string;
  @Field(() => String) readonly summary: string;
  @Field(() => Float, { description: 'Higher for a graver kind, and for a better connected entity.' })
  readonly priority: number;
  @Field(() => [Triple], { description: `The first ${SHOWN_TRIPLES} that it is about.` }) readonly triples: Triple[];
  @Field(() => GraphCorrection, { nullable: true }) readonly correction?: GraphCorrection;

  constructor(state: GraphState, item: ReviewItem) {
    ({ kind: this.kind, summary: this.summary, priority: this.priority } = item);
    this.id = tokenOf('review', state.graph.id, item.key);
    this.triples = item.triples.slice(0, SHOWN_TRIPLES).map((at) => new Triple(state, at));
    this.correction = item.correction && new GraphCorrection(item.correction);
  }
}

export const GraphReviewItemConnection = connectionType('GraphReviewItem', () => GraphReviewItem);
