import { ArgsType, Field, ID } from 'type-graphql';
import { cursorParts } from './tokens.js';

@ArgsType()
export class FollowArgs {
  @Field(() => ID) id!: string;
  @Field(() => String, { nullable: true, description: 'The cursor of the last event that was received.' }) after?:
    string | null;
}

/** An event's cursor names its job, so that one job's cursor cannot skip another's events. */
export const positionOf = ({ id, after }: FollowArgs): number => (after ? cursorParts(after, id, 'number')[0] : 0);
