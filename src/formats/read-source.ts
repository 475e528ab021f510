import { JsonSyntaxError } from '../runtime/json.js';
import { decodeText, extensionOf, NOT_TEXT, type NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { readCsv, readTsv } from './delimited.js';
import { readJson, readJsonLines } from './json-triples.js';
import { readMarkdown } from './markdown.js';
import { readPlainText } from './plain-text.js';
import { Unreadable, type Content, type Reader } from './reader.js';

const FORMATS: { extensions: string[]; mediaType: string; read: Reader }[] = [
  { extensions: ['txt', 'text'], mediaType: 'text/plain', read: readPlainText },
  { extensions: ['md', 'markdown'], mediaType: 'text/markdown', read: readMarkdown },
  { extensions: ['csv'], mediaType: 'text/csv', read: readCsv },
  { extensions: ['tsv', 'tab'], mediaType: 'text/tab-separated-values', read: readTsv },
  { extensions: ['json'], mediaType: 'application/json', read: readJson },
  { extensions: ['jsonl', 'ndjson'], mediaType: 'application/jsonl', read: readJsonLines },
];

export interface ReadSource {
  mediaType: string;
  text: string;
  content: Content;
}

export function readSource({ name, bytes }: NamedFile): ReadSource {
  const format = FORMATS.find(({ extensions }) => extensions.includes(extensionOf(name)));
  if (!format) {
    const known = FORMATS.map(({ extensions }) => `.${extensions[0]}`).join(', ');
    throw new UserError(
      'UNSUPPORTED_FORMAT',
      `${quoted(name)} is in no format that can be read. Its name must end in one of ${known}.`,
    );
  }
  try {
    const text = decodeText(bytes);
    if (text === undefined) throw new Unreadable(NOT_TEXT);
    if (!text.trim()) throw new Unreadable('it is empty');
    return { mediaType: format.mediaType, text, content: format.read(text) };
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof JsonSyntaxError)) throw error;
    throw new UserError('UNREADABLE_SOURCE', `${quoted(name)} could not be read: ${error.message}.`);
  }
}
