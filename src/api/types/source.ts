import { Ctx, Field, ID, Int, ObjectType } from 'type-graphql';
import { decodeText } from '../../runtime/text-file.js';
import type { StoredQuote } from '../../store/provenance.js';
import type { VersionRef } from '../../store/ranged.js';
import type { Source } from '../../store/sources.js';
import { connectionType, listOf, pageOfVersion, type Page, type PageArgs } from '../connection.js';
import type { Context } from '../context.js';

@ObjectType({ description: 'One revision of a file. Replacing the file makes another.' })
export class GraphSource {
  @Field(() => ID) readonly id: string;
  @Field(() => String) readonly name: string;
  @Field(() => String) readonly mediaType: string;

  constructor({ id, name, mediaType }: Source) {
    [this.id, this.name, this.mediaType] = [id, name, mediaType!];
  }

  @Field(() => String, { nullable: true })
  async text(@Ctx() { loaders }: Context): Promise<string | undefined> {
    return decodeText(await loaders.sourceBytes.load(this.id));
  }
}

const OFFSET =
  'Where it stands in `source.text`, in UTF-16 units, so that `slice` works in a browser. Null if the file escapes a character of it.';

@ObjectType()
export class SourceQuote {
  @Field(() => String, {
    nullable: true,
    description: 'The sentence, or the row of a file of triples that gives none.',
  })
  readonly text: string;
  @Field(() => Int, { nullable: true, description: OFFSET }) readonly start: number | null;
  @Field(() => Int, { nullable: true }) readonly end: number | null;

  constructor(private readonly quote: Pick<StoredQuote, 'text' | 'start' | 'end' | 'sourceId'>) {
    ({ text: this.text, start: this.start, end: this.end } = quote);
  }

  @Field(() => GraphSource)
  async source(@Ctx() { loaders }: Context): Promise<GraphSource> {
    return new GraphSource(await loaders.source.load(this.quote.sourceId));
  }
}

export const GraphSourceConnection = connectionType('GraphSource', () => GraphSource);
export const SourceQuoteConnection = connectionType('SourceQuote', () => SourceQuote);

/** The evidence for a triple or a correction. */
export const pageOfQuotes = (
  { graphId, number }: VersionRef,
  owner: string,
  args: PageArgs,
  { loaders }: Context,
): Promise<Page<SourceQuote>> =>
  pageOfVersion(args, number, async (pinned) =>
    listOf(
      await loaders.quotes({ graphId, number: Math.min(pinned, number) }, owner),
      (quote) => new SourceQuote(quote),
    ),
  );
