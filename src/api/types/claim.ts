import { Field, Int, ObjectType } from 'type-graphql';
import { CLAIM_STATUSES, type Claim } from '../../answer/claims/claim.js';
import { enumType } from '../enum.js';
import { EvidencePath, pathsOf, type Judged } from './verdict.js';

const Status = enumType('TextClaimStatus', CLAIM_STATUSES, 'UNCHECKED is no verdict: the text may be true or false.');

@ObjectType()
class TextClaim {
  @Field(() => String) readonly text: string;
  @Field(() => Int, { description: 'In UTF-16 units, so that `slice` works in a browser.' }) readonly start: number;
  @Field(() => Int) readonly end: number;
  @Field(() => Status) readonly status: string;
  @Field(() => String, { nullable: true, description: 'What speaks against it, or why it was not checked.' })
  readonly reason?: string;
  @Field(() => [EvidencePath], { description: 'The facts that speak for it, or against it.' })
  readonly paths: EvidencePath[];

  constructor(judged: Judged, claim: Claim) {
    ({ text: this.text, start: this.start, end: this.end, status: this.status, reason: this.reason } = claim);
    this.paths = pathsOf(judged, claim);
  }
}

@ObjectType()
export class TextVerification {
  @Field(() => [TextClaim], {
    description: 'In order, and never overlapping. Text that could not be checked is listed too.',
  })
  readonly claims: TextClaim[];

  constructor(judged: Judged, claims: Claim[]) {
    this.claims = claims.map((claim) => new TextClaim(judged, claim));
  }
}
