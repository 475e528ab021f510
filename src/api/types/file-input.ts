import { Field, ID, InputType } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { GivenFile } from '../../store/files.js';
import type { Context } from '../context.js';

@InputType({
  description: "The name's extension tells the format. Give text, base64, or the id that an HTTP upload returned.",
})
export class GraphFileInput {
  @Field(() => String) name!: string;
  @Field(() => String, { nullable: true }) text?: string | null;
  @Field(() => String, { nullable: true }) base64?: string | null;
  @Field(() => ID, { nullable: true }) uploadId?: string | null;
}

export const filesOf = (inputs: GraphFileInput[] | null | undefined, context: Context): Promise<GivenFile[]> =>
  Promise.all((inputs ?? []).map((input) => fileOf(input, context)));

async function fileOf({ name, text, base64, uploadId }: GraphFileInput, { store, actor }: Context): Promise<GivenFile> {
  if ([text, base64, uploadId].filter((content) => typeof content === 'string').length !== 1) {
    throw new UserError('BAD_USER_INPUT', `The file ${quoted(name)} needs one content. Give text, base64 or uploadId.`);
  }
  if (typeof uploadId === 'string') return { name, ...(await store.files.upload(cleanLabel(uploadId), actor)) };
  // Node's decoder skips what it does not know, which would change the file in silence.
  if (base64 && /[^\w+/=\s-]/.test(base64))
    throw new UserError(
      'BAD_USER_INPUT',
      `The base64 of ${quoted(name)} is not base64. Encode the file's bytes, with no prefix.`,
    );
  return { name, bytes: typeof text === 'string' ? Buffer.from(text) : Buffer.from(base64!, 'base64') };
}
