import { Field, InputType } from 'type-graphql';
import type { NamedFile } from '../../runtime/text-file.js';
import { quoted, UserError } from '../../runtime/user-error.js';

@InputType({ description: "The name's extension tells the format. Give text or base64." })
export class GraphFileInput {
  @Field(() => String) name!: string;
  @Field(() => String, { nullable: true }) text?: string | null;
  @Field(() => String, { nullable: true }) base64?: string | null;
}

export function fileOf({ name, text, base64 }: GraphFileInput): NamedFile {
  if ((typeof text === 'string') === (typeof base64 === 'string')) {
    throw new UserError('BAD_USER_INPUT', `The file ${quoted(name)} needs one content. Give either text or base64.`);
  }
  // Node's decoder skips what it does not know, which would change the file in silence.
  if (base64 && /[^\w+/=\s-]/.test(base64))
    throw new UserError(
      'BAD_USER_INPUT',
      `The base64 of ${quoted(name)} is not base64. Encode the file's bytes, with no prefix.`,
    );
  return { name, bytes: typeof text === 'string' ? Buffer.from(text) : Buffer.from(base64!, 'base64') };
}
