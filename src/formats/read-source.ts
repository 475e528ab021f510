import { syntaxOf } from '../rdf/syntaxes.js';
import { decodeText, extensionOf, Unreadable, type NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { checkKind, gunzipped } from './containers.js';
import { FORMATS, type Format } from './formats.js';
import type { Content } from './reader.js';

export interface ReadSource extends Required<Content> {
  mediaType: string;
  /** Decoding the file's bytes gives its text, so that need not be kept. */
  isOwnText: boolean;
}

const EMPTY = { passages: [], facts: [], assertions: [], problems: [] };

export async function readSource(file: NamedFile): Promise<ReadSource> {
  const name = file.name.replace(/\.gz$/i, '');
  const format = FORMATS.find(({ extensions }) => extensions.includes(extensionOf(name)));
  if (!format) {
    const known = FORMATS.map(({ extensions }) => `.${extensions[0]}`).join(', ');
    throw new UserError(
      'UNSUPPORTED_FORMAT',
      `${quoted(file.name)} is in no format that can be read. Save it as one of ${known}.`,
    );
  }
  try {
    const read = await readAs(format, { name, bytes: name === file.name ? file.bytes : gunzipped(file.bytes) });
    return { ...read, isOwnText: read.isOwnText && name === file.name };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new UserError('UNREADABLE_SOURCE', `${quoted(file.name)} could not be read: ${error.message}.`);
  }
}

async function readAs(format: Format, { name, bytes }: NamedFile): Promise<ReadSource> {
  if (bytes.length === 0) throw new Unreadable('it is empty');
  checkKind(bytes, format.extensions[0], 'bytes' in format);
  if ('bytes' in format) {
    const content = await (await format.bytes())(bytes);
    return { ...EMPTY, text: '', ...content, mediaType: format.mediaType, isOwnText: false };
  }
  const text = decodeText(bytes);
  if (!/\S/.test(text)) throw new Unreadable('it is empty');
  const mediaType = syntaxOf(name, text) ?? format.mediaType;
  const { text: load } = FORMATS.find((one) => one.mediaType === mediaType) as typeof format;
  const content = await (await load())(text);
  return { ...EMPTY, text, ...content, mediaType, isOwnText: (content.text ?? text) === text };
}
