import { Arg, Ctx, ID, Query, Resolver } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import type { Context } from '../context.js';
import { GraphSource } from '../types/source.js';

@Resolver()
export class SourceResolver {
  @Query(() => GraphSource, { nullable: true })
  async graphSource(@Arg('id', () => ID) id: string, @Ctx() { store }: Context): Promise<GraphSource | undefined> {
    const [source] = await store.sources.find([cleanLabel(id)]);
    return source?.mediaType ? new GraphSource(source) : undefined;
  }
}
