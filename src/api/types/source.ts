import { Arg, Ctx, Field, ID, Int, ObjectType } from 'type-graphql';
import { decodeText } from '../../runtime/text-file.js';
import type { StoredQuote } from '../../store/provenance.js';
import type { VersionRef } from '../../store/ranged.js';
import type { Source } from '../../store/sources.js';
import { connectionType, listOf, pageOfVersion, type Page, type PageArgs } from '../connection.js';
import type { Context } from '../context.js';
import { RawExtraction } from './origin.js';
import type { Alignment } from '../../graph/extraction.js';

@ObjectType({ description: 'One revision of a file. Replacing the file makes another.' })
export class GraphSource {
  @Field(() => ID) readonly id: string;
  @Field(() => String) readonly name: string;
  @Field(() => String) readonly mediaType: string;
  @Field(() => String, { description: "The first 24 hex digits of the file's SHA-256." }) readonly digest: string;
  @Field(() => Boolean, { description: 'False if some passage could not be extracted.' }) readonly isComplete: boolean;
  @Field(() => String, { description: 'Where this server gives the original, over HTTP.' })
  readonly downloadPath: string;

  constructor(private readonly source: Source) {
    ({ id: this.id, name: this.name, digest: this.digest, complete: this.isComplete } = source);
    this.mediaType = source.mediaType!;
    this.downloadPath = `/sources/${source.id}`;
  }

  get graphId(): string {
    return this.source.graphId;
  }

  @Field(() => Boolean, {
    description: "True if a sheet, page, row or cell was left out. Its build's problems say which.",
  })
  hasOmissions(@Ctx() { loaders }: Context): Promise<boolean> {
    return loaders.hasOmissions.load(this.id);
  }

  @Field(() => String, {
    nullable: true,
    description: 'The text as it was read. For a PDF or an Office file, what was taken from it.',
  })
  async text(
    @Arg('start', () => Int, { nullable: true, description: 'With `end`, gives a part, as `slice` does.' })
    start: number | null | undefined,
    @Arg('end', () => Int, { nullable: true }) end: number | null | undefined,
    @Ctx() { loaders }: Context,
  ): Promise<string> {
    const { textId, fileId } = this.source;
    return decodeText(await loaders.fileBytes.load(textId ?? fileId)).slice(start ?? 0, end ?? undefined);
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

  @Field(() => Int, { nullable: true, description: 'The page of a PDF or the slide on which it begins, from 1.' })
  readonly page?: number | null;

  constructor(
    private readonly quote: Pick<StoredQuote, 'text' | 'start' | 'end' | 'sourceId' | 'graphId'> & Partial<StoredQuote>,
  ) {
    ({ text: this.text, start: this.start, end: this.end, page: this.page } = quote);
  }

  get graphId(): string {
    return this.quote.graphId;
  }

  @Field(() => GraphSource)
  async source(@Ctx() { loaders }: Context): Promise<GraphSource> {
    return new GraphSource(await loaders.source.load(this.quote.sourceId));
  }

  @Field(() => RawExtraction, {
    nullable: true,
    description: 'What was read from it. Null for a fact that was held out.',
  })
  async extraction(@Ctx() { loaders }: Context): Promise<RawExtraction | undefined> {
    const { sourceId, extraction, item, alignment } = this.quote;
    if (extraction === undefined) return undefined;
    const stored = await loaders.extraction(sourceId, extraction);
    return new RawExtraction(stored.raw[item!], stored, alignment as unknown as Alignment | null);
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
    listOf(await loaders.quotes({ graphId, number: pinned }, owner), (quote) => new SourceQuote(quote)),
  );
