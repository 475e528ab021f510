import { Ctx, Field, ObjectType } from 'type-graphql';
import type { StoredHeldOut } from '../../store/sources.js';
import { connectionType } from '../connection.js';
import type { Context } from '../context.js';
import { TripleCopy } from './copies.js';
import { GraphSource, SourceQuote } from './source.js';

@ObjectType()
export class HeldOutFact {
  @Field(() => TripleCopy, { description: "In the model's words. If a qualifier alone was held out, it has that one." })
  readonly fact: TripleCopy;
  @Field(() => String) readonly reason: string;
  @Field(() => SourceQuote, { nullable: true, description: 'Null when no sentence has either of its names.' })
  readonly quote?: SourceQuote;

  constructor(
    private readonly held: StoredHeldOut,
    graphId: string,
  ) {
    const { fact, reason, quote, sourceId } = held;
    this.fact = { ...fact, qualifiers: fact.qualifiers ?? [] };
    this.reason = `${reason[0].toUpperCase()}${reason.slice(1)}.`;
    this.quote = quote && new SourceQuote({ ...quote, sourceId, graphId });
  }

  @Field(() => GraphSource)
  async source(@Ctx() { loaders }: Context): Promise<GraphSource> {
    return new GraphSource(await loaders.source.load(this.held.sourceId));
  }
}

export const HeldOutFactConnection = connectionType('HeldOutFact', () => HeldOutFact);
